/**
 * The API's objects, as types only. Use them with
 * `@import { Frame } from "../common/protocol.js"`.
 */

/** @typedef {string} Card A rank and a suit, such as `9C` or `TH`. */
/** @typedef {string} Move `9C-3`, `9C-tail`, `deal`, `undo` or `resign`. */
/** @typedef {"playing" | "won" | "lost" | "resigned" | "timeout"} Status */
/** @typedef {"manx" | "classic"} Ruleset */
/** @typedef {"free" | "to-last-deal" | "off"} UndoPolicy */

/**
 * @typedef {object} Position A frame's `board`.
 * @property {Card[][]} piles Each from the bottom card up.
 * @property {Card | null} tail
 * @property {number} stock
 * @property {number} runs
 * @property {Card[]} [upcoming] In a race: the stock in dealing order.
 */

/**
 * @typedef {object} Frame A game after one event. Sealed, it has no `move`, `board` or `legal`.
 * @property {string} game
 * @property {number} seq
 * @property {Move | null} move
 * @property {number} ms
 * @property {Status} status
 * @property {number} score
 * @property {number} score_move
 * @property {number} score_ms
 * @property {Position | null} board
 * @property {Move[] | null} legal
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} player
 * @property {boolean} is_bot
 * @property {boolean} private
 * @property {boolean} hinted
 * @property {Ruleset} ruleset
 * @property {UndoPolicy} undo
 * @property {string | null} tournament
 * @property {string | null} seed
 * @property {string} started_at
 * @property {string | null} deadline
 * @property {Frame} frame
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {"sealed" | "race"} format
 * @property {Ruleset} ruleset
 * @property {UndoPolicy} undo
 * @property {string} starts_at
 * @property {string} ends_at
 * @property {number | null} clock
 * @property {"upcoming" | "open" | "closing" | "final" | "cancelled"} status
 * @property {string} commitment
 * @property {string | null} seed
 * @property {boolean} rated
 * @property {number} entrants
 */

/**
 * @typedef {object} Standing
 * @property {number | null} rank
 * @property {string} player
 * @property {boolean} [is_bot]
 * @property {string} game
 * @property {Status} status
 * @property {number} score
 * @property {number} score_move
 * @property {number} score_ms
 */

/**
 * @template T
 * @typedef {{ results: T[], next: string | null }} List
 */

/** @typedef {{ tournament: string, results: Standing[], final: boolean }} Standings */
/** @typedef {{ now: string, heads: Record<string, number>, watchers: Record<string, number> }} Pulse */

/**
 * @typedef {object} Refusal
 * @property {string} code
 * @property {string} detail The cause, for a person.
 * @property {string} [game]
 * @property {string} [tournament]
 * @property {number} [seq]
 * @property {number} [head]
 */

/**
 * @typedef {({ type: "frame" } & Frame)
 *   | ({ type: "standings" } & Standings)
 *   | ({ type: "pulse" } & Pulse)
 *   | ({ type: "error" } & Refusal)} ServerMessage
 */

/**
 * @typedef {{ type: "watch" | "unwatch", game: string, after?: number }
 *   | { type: "watch" | "unwatch", tournament: string }
 *   | { type: "move", game: string, seq: number, move: Move }} ClientMessage
 */

export {};
