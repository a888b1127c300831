/**
 * Where a game will stand once its waiting moves are stored.
 *
 * @import { Frame, Move, Position, UndoPolicy } from "../common/protocol.js"
 * @import { Forecast } from "./forecast.js"
 * @import { History } from "./history.js"
 */
import { RUNS, hasFaceDown } from "./cards.js";

/**
 * @typedef {object} Prospect
 * @property {Position} position
 * @property {Move[]} legal
 * @property {number} score
 * @property {"playing" | "won" | "over" | "unknown"} state Unknown if only the server can tell.
 * @property {() => Prospect | undefined} past What an undo restores, if that is known.
 */

/**
 * @param {History} history
 * @param {Move[]} moves That follow its head.
 * @param {Forecast} forecast
 * @param {UndoPolicy} undo
 * @returns {Prospect | undefined} None while the cards are sealed.
 */
export function foresee(history, moves, forecast, undo) {
  /** @type {(frame: Frame | undefined) => Prospect | undefined} */
  const stored = (frame) =>
    frame?.board
      ? {
          position: frame.board,
          legal: frame.legal ?? [],
          score: frame.score,
          state: frame.status === "playing" || frame.status === "won" ? frame.status : "over",
          past: () => stored(history.pastOf(frame)),
        }
      : undefined;

  /** @type {(from: Prospect, move: Move) => Prospect} */
  function after(from, move) {
    if (move === "resign") return { ...from, legal: [], state: "over" };
    /** @type {Prospect} */
    const unknown = { ...from, legal: [], state: "unknown" };
    if (!from.legal.includes(move)) return unknown;
    if (move === "undo") {
      const past = from.past();
      return past ? { ...past, score: from.score } : unknown;
    }

    const position = forecast.after(from.position, move);
    const isWon = position.runs === RUNS;
    const canUndo = !isWon && (move === "deal" ? undo === "free" : undo !== "off");
    const legal = [...forecast.legal(position), ...(canUndo ? ["undo"] : [])];
    return {
      position,
      legal,
      score: Math.max(from.score, forecast.points(position)),
      state: hasFaceDown(position) ? "unknown" : isWon ? "won" : legal.length ? "playing" : "over",
      past: () => from,
    };
  }

  const head = stored(history.head);
  return head && moves.reduce(after, head);
}
