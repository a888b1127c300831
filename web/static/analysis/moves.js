/**
 * A move in words.
 *
 * @import { Frame, Move } from "../common/protocol.js"
 */
import { causeWords } from "../common/words.js";
import { asShift, cardLabel, spokenPlace } from "../games/cards.js";

/**
 * "9♣ to pile 3"
 * @param {Move} move
 */
export function moveWords(move) {
  if (move === "resign") return "finish";
  const shift = asShift(move);
  return shift ? `${cardLabel(shift.card)} to ${spokenPlace(shift.target)}` : move;
}

/**
 * "Move 12: 9♣ to pile 3"
 * @param {Frame} frame
 */
export function frameWords({ seq, move, cause }) {
  if (seq === 0) return "The start";
  return move ? `Move ${seq}: ${moveWords(move)}` : causeWords({ cause }) || "Time ran out";
}
