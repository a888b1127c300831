/**
 * What tournaments add to the protocol's objects, as types only.
 *
 * @import * as protocol from "../common/protocol.js"
 */

/**
 * @typedef {protocol.Standing & {
 *   decided_by: "score_move" | "score_ms" | null,
 *   disqualified: string | null,
 *   estimated?: boolean,
 * }} Standing
 */

/**
 * @typedef {object} Standings
 * @property {string} tournament
 * @property {Standing[]} results
 * @property {boolean} final
 * @property {protocol.Tournament["status"]} status
 * @property {number} entrants
 * @property {number[]} spread How many have each score.
 * @property {string | null} next_round
 * @property {number} head Grows with every change but a move.
 */

/** @typedef {Standings & { next: string | null, me: Standing | null }} Page From the API. */

export {};
