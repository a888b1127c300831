/**
 * Paints a board's cards as elements.
 *
 * @import { Card } from "../common/protocol.js"
 * @import { Spot } from "./arrange.js"
 * @import { Motion } from "./board.js"
 * @import { Geometry } from "./geometry.js"
 */
import { element } from "../common/dom.js";
import { PILES, RANKS, isFaceDown } from "./cards.js";
import { prefers } from "./preferences.js";
import { Sprite } from "./sprite.js";
import { takeTurn } from "./turns.js";

const IN_FLIGHT = 100;
const IN_HAND = 200;
const DEAL_STAGGER_MS = 45;
const RUN_STAGGER_MS = 28;

export class Sprites {
  element = element("div", { className: "board-cards", "aria-hidden": "true" });
  /** @type {Map<Card, Sprite>} */
  #sprites = new Map();
  /** @type {Map<Card, Spot>} */
  #spots = new Map();
  /** @type {(() => void)[]} For the cards that stay in their piles while others fly. */
  #later = [];

  /**
   * @param {Map<Card, Spot>} spots
   * @param {Geometry} geometry
   * @param {Motion | null} motion
   */
  paint(spots, geometry, motion) {
    const before = this.#spots;
    const gone = [...before.values()].filter(({ card }) => !spots.has(card));
    const all = [...spots.values()];
    const isMoving = (/** @type {Spot} */ { card, place, traits }) =>
      traits.held || (motion && before.get(card)?.place !== place);
    /** @type {Set<string>} From a place's first arrival upwards, all must fly over the rest. */
    const landing = new Set();
    const hasFlight = motion && all.some(({ card, place }) => before.get(card)?.place !== place);
    let entered = 0;
    this.#later = [];

    all.forEach((spot, order) => {
      const { card, place, depth, traits } = spot;
      if (isMoving(spot) || traits.chosen) landing.add(place);
      const isNew = !this.#sprites.has(card);
      const back = gone.find(
        (it) => isNew && isFaceDown(it.card) && it.place === place && it.depth === depth,
      );
      const sprite = this.#sprites.get(back?.card ?? card) ?? new Sprite();
      this.#sprites.delete(back?.card ?? "");
      this.#sprites.set(card, sprite);

      // Most cards show only their top edge, and their pips would be drawn for nothing.
      const cover = all[order + 1];
      const isCovered = cover?.depth > 0 && (isMoving(spot) || !isMoving(cover));
      const isPlain = prefers("large-print") || spot.height < geometry.cardWidth;
      const layer = depth + (traits.held ? IN_HAND : landing.has(place) ? IN_FLIGHT : 0);
      const update = () => {
        sprite.paint(spot, isCovered ? null : isPlain ? "plain" : "full");
        sprite.place(spot, layer);
      };
      if (hasFlight && !isMoving(spot)) this.#later.push(update);
      else update();

      if (isNew && !back) this.element.append(sprite.element);
      if (motion && back) sprite.turnOver();
      else if (motion && isNew)
        sprite.enter(motion.from, (entered++ % PILES.length) * DEAL_STAGGER_MS);
    });

    gone.reverse().forEach(({ card }, order) => {
      const sprite = this.#sprites.get(card);
      this.#sprites.delete(card);
      if (motion) sprite?.leave(motion.to, (order % RANKS.length) * RUN_STAGGER_MS);
      else sprite?.element.remove();
    });
    this.#spots = spots;
    if (hasFlight) takeTurn(this.#settle);
  }

  /** Fanning two piles anew costs more than the flight, which sets off a frame sooner without it. */
  #settle = () => this.#later.splice(0).forEach((update) => update());

  /** @param {Card} card */
  shake(card) {
    this.#sprites.get(card)?.element.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 240);
  }
}
