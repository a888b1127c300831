/**
 * A move in words, and as marks on the board.
 *
 * @import { Frame, Move } from "../common/protocol.js"
 * @import { Marks } from "../games/board.js"
 */
import { asShift, cardLabel, spokenPlace } from "../games/cards.js";

/**
 * "9♣ to pile 3"
 * @param {Move} move
 */
export function moveWords(move) {
  const shift = asShift(move);
  return shift ? `${cardLabel(shift.card)} to ${spokenPlace(shift.target)}` : move;
}

/**
 * "Move 12: 9♣ to pile 3"
 * @param {Frame} frame
 */
export function frameWords({ seq, move }) {
  if (seq === 0) return "The start";
  return move ? `Move ${seq}: ${moveWords(move)}` : "Time ran out";
}

/**
 * @param {Move | null | undefined} move
 * @returns {Marks}
 */
export function marksFor(move) {
  const shift = move && asShift(move);
  return shift ? { card: shift.card, places: [shift.target] } : { places: move === "deal" ? ["stock"] : [] };
}
