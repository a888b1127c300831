/**
 * A move in words.
 *
 * @import { Frame, Move } from "../common/protocol.js"
 */
import { causeWords } from "../common/words.js";
import { moveWords, written } from "../games/cards.js";

/** @param {Move} move */
export const writtenMove = (move) => written(moveWords(move));

/**
 * "Move 12: 9♣ to pile 3"
 * @param {Frame} frame
 */
export function frameWords({ seq, move, cause }) {
  if (seq === 0) return "The start";
  return move ? `Move ${seq}: ${writtenMove(move)}` : causeWords({ cause }) || "Time ran out";
}
