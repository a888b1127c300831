/** @import { Status } from "../common/protocol.js" */

export const WINNING_SCORE = 52;

/** @type {Record<Status, string>} */
export const STATUS_WORDS = {
  playing: "Playing",
  won: "Won",
  lost: "Stuck",
  resigned: "Finished",
  timeout: "Out of time",
};

/**
 * @param {number} count
 * @param {string} noun
 */
export function countOf(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
