/**
 * The table in words, for screen readers.
 *
 * @import { Card, Move, Position } from "../common/protocol.js"
 * @import { Links } from "./board.js"
 */
import { countOf } from "../common/words.js";
import {
  PILES,
  asShift,
  isInSuit,
  spokenCard,
  spokenPlace,
  spokenRank,
  stretchesOf,
} from "./cards.js";

/** @param {Position} position */
export const dealsLeft = (position) => position.stock / PILES.length;

/**
 * "king to 9 of spades, 4 of hearts"
 * @param {Card[]} cards
 */
function listed(cards) {
  return stretchesOf(cards, isInSuit)
    .map(([first, ...rest]) => {
      const last = rest.at(-1);
      return last ? `${spokenRank(first[0])} to ${spokenCard(last)}` : spokenCard(first);
    })
    .join(", ");
}

/**
 * @param {Position} position
 * @param {string} place
 * @param {Links} links
 */
export function describePlace(position, place, links) {
  if (place === "tail") return `Tail: ${position.tail ? spokenCard(position.tail) : "empty"}.`;
  if (place === "stock") {
    if (!position.stock) return "Stock: empty.";
    const next = position.upcoming?.slice(0, PILES.length).map(spokenCard).join(", ");
    return `Stock: ${countOf(dealsLeft(position), "deal")} left.${next ? ` Next: ${next}.` : ""}`;
  }
  const pile = position.piles[PILES.indexOf(place)];
  const group = stretchesOf(pile, links.builds).at(-1);
  if (!group) return `Pile ${place}: empty.`;
  // What can be played comes first, so that a listener may skip the rest.
  const buried = pile.slice(0, -group.length);
  const under = buried.length ? ` Under that, from the bottom: ${listed(buried)}.` : "";
  return `Pile ${place}: ${listed(group)}${group.length > 1 ? ", moving together" : ""}.${under}`;
}

/** @param {Position} position */
export function describePosition(position) {
  const sizes = position.piles.map((pile) => pile.length).join(", ");
  const left = countOf(dealsLeft(position), "deal");
  return `Piles of ${sizes} cards, ${left} left, ${position.runs} of 4 runs discarded`;
}

/** @param {Position} position */
function describeTops({ piles }) {
  return piles
    .map((pile) => (pile.length ? spokenCard(pile[pile.length - 1]) : "empty"))
    .join(", ");
}

/**
 * @param {Move} move
 * @param {Position} before
 * @param {Position} after
 */
export function describeMove(move, before, after) {
  const shift = asShift(move);
  const run = after.runs > before.runs ? ` A run is discarded: ${after.runs} of 4.` : "";
  if (shift) {
    const source = before.piles.findIndex((pile) => pile.includes(shift.card));
    const top = after.piles[source]?.at(-1);
    const left =
      source < 0 ? "" : ` Pile ${source + 1} ${top ? `shows ${spokenCard(top)}` : "is empty"}.`;
    return `${spokenCard(shift.card)} to ${spokenPlace(shift.target)}.${run}${left}`;
  }
  if (move === "resign") return "";
  const left = move === "deal" ? ` ${countOf(dealsLeft(after), "deal")} left.` : "";
  return `${move === "deal" ? "Dealt" : "Undone"}. Piles show ${describeTops(after)}.${run}${left}`;
}
