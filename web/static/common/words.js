/**
 * Words that several pages share.
 *
 * @import { Frame } from "./protocol.js"
 */

/** @type {(count: number, noun: string) => string} */
export const countOf = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES = new Map([["one", "st"], ["two", "nd"], ["few", "rd"]]);

/** @param {number} place */
export const ordinal = (place) => place.toLocaleString("en") + (SUFFIXES.get(ORDINALS.select(place)) ?? "th");

const STATUSES = {
  playing: "Playing",
  won: "Won",
  lost: "Stuck",
  resigned: "Finished",
  timeout: "Out of time",
};
const CAUSES = {
  clock: "",
  removed: "Removed by the host",
  cancelled: "Cancelled by the host",
  deleted: "Account deleted",
};

/** @param {Pick<Frame, "cause">} frame Why the game was ended before its time, if it was. */
export const causeWords = ({ cause }) => CAUSES[cause ?? "clock"];

/** @param {Pick<Frame, "status" | "cause">} frame */
export const statusWords = (frame) => causeWords(frame) || STATUSES[frame.status];
