/**
 * Gives each card of a position its spot on the board.
 *
 * @import { Card, Position } from "../common/protocol.js"
 * @import { Links } from "./board.js"
 * @import { Fanned } from "./fan.js"
 * @import { Geometry } from "./geometry.js"
 */
import { PILES, isFaceDown, stretchesOf } from "./cards.js";
import { fan } from "./fan.js";
import { contains } from "./geometry.js";

/** @typedef {Fanned & { place: string, depth: number, traits: Record<string, boolean> }} Spot */

/**
 * @param {Position} position
 * @param {Geometry} geometry
 * @param {Links} links
 * @param {Card | null} [opened] A card whose stretch must not fold.
 * @returns {Map<Card, Spot>} Each pile from the bottom card up.
 */
export function arrange(
  { piles, tail, upcoming },
  geometry,
  { builds, continues },
  opened = null,
) {
  /** @type {Spot[]} */
  const spots = piles.flatMap((pile, number) => {
    const place = PILES[number];
    const buried = pile.length - (stretchesOf(pile, builds).at(-1)?.length ?? 0);
    return fan(pile, geometry.places[place], geometry, continues, opened).map((spot, depth) => {
      const follows = depth > 0 && continues(spot.card, pile[depth - 1]);
      const leads = depth + 1 < pile.length && continues(pile[depth + 1], spot.card);
      const traits = {
        top: depth === pile.length - 1,
        buried: depth < buried,
        "face-down": isFaceDown(spot.card),
        "in-run": follows || leads,
        following: follows && !spot.fold,
        last: follows && !leads,
        folded: Boolean(spot.fold),
        "under-fold": Boolean(spot.fold) && spot.fold?.at(-1) !== spot.card,
        inset: spot.width < geometry.cardWidth,
      };
      return { ...spot, place, depth, traits };
    });
  });
  if (tail) {
    const index = geometry.strip.roomy;
    spots.push({
      ...geometry.places.tail,
      card: tail,
      index,
      place: "tail",
      depth: 0,
      traits: { top: true },
    });
  }
  upcoming?.slice(0, geometry.upcoming.length).forEach((card, number) => {
    const box = geometry.upcoming[number];
    spots.push({
      ...box,
      card,
      index: box.height,
      place: "next",
      depth: 0,
      traits: { next: true },
    });
  });
  return new Map(spots.map((spot) => [spot.card, spot]));
}

/**
 * What lies at a point of the board.
 * @param {Geometry} geometry
 * @param {Map<Card, Spot>} spots
 * @param {number} x
 * @param {number} y
 * @returns {{ place: string, card: Card | null, folded: boolean } | null}
 */
export function hitAt({ places }, spots, x, y) {
  const place = Object.keys(places).find((name) => contains(places[name], x, y, 3));
  if (!place) return null;
  const here = [...spots.values()].filter((spot) => spot.place === place);
  const spot =
    here.findLast((it) => contains(it, x, y)) ?? here.findLast((it) => contains(it, x, y, 4));
  return { place, card: spot?.fold?.[0] ?? spot?.card ?? null, folded: Boolean(spot?.fold) };
}
