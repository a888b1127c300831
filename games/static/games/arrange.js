/**
 * Gives each card of a position its spot on the board.
 *
 * @import { Card, Position } from "../common/protocol.js"
 * @import { Links } from "./board.js"
 * @import { Fanned } from "./fan.js"
 * @import { Geometry } from "./geometry.js"
 */
import { PILES, stretchesOf } from "./cards.js";
import { classList } from "./dom.js";
import { fan } from "./fan.js";

/** @typedef {Fanned & { place: string, depth: number, classes: string }} Spot */

/**
 * @param {Position} position
 * @param {Geometry} geometry
 * @param {Links} links
 * @param {Card | null} [opened] A card whose stretch must not fold.
 * @returns {Map<Card, Spot>} Each pile from the bottom card up.
 */
export function arrange({ piles, tail, upcoming = [] }, geometry, { builds, continues }, opened = null) {
  /** @type {Spot[]} */
  const spots = piles.flatMap((pile, number) => {
    const place = PILES[number];
    const buried = pile.length - (stretchesOf(pile, builds).at(-1)?.length ?? 0);
    return fan(pile, geometry.places[place], geometry, continues, opened).map((spot, depth) => {
      const follows = depth > 0 && continues(spot.card, pile[depth - 1]);
      const leads = depth + 1 < pile.length && continues(pile[depth + 1], spot.card);
      const classes = classList({
        "is-buried": depth < buried,
        "is-in-run": follows || leads,
        "is-following": follows && !spot.fold,
        "is-last": follows && !leads,
        "is-folded": spot.fold,
        "is-under-fold": spot.fold && spot.fold.at(-1) !== spot.card,
        "is-inset": spot.width < geometry.cardWidth,
      });
      return { ...spot, place, depth, classes };
    });
  });
  if (tail) {
    const index = geometry.strip.roomy;
    spots.push({ ...geometry.places.tail, card: tail, index, place: "tail", depth: 0, classes: "" });
  }
  upcoming.slice(0, PILES.length).forEach((card, number) => {
    const box = geometry.upcoming[number];
    spots.push({ ...box, card, index: box.height, place: "next", depth: 0, classes: " is-next" });
  });
  return new Map(spots.map((spot) => [spot.card, spot]));
}
