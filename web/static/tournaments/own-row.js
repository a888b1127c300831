/**
 * The viewer's row when it is too far down to be pushed. Their own frames give its figures and
 * the pushed spread gives its rank, so that a large field does not ask the server again and again.
 *
 * @import { Standing } from "../common/protocol.js"
 */
import { watchGame } from "../common/socket.js";

/** @typedef {Standing & { estimated?: boolean }} Row */

export class OwnRow {
  #standing;
  #spread;
  #tiesAhead;

  /**
   * @param {Standing} standing As the server last gave it.
   * @param {number[]} spread At that moment.
   * @param {() => void} onChange
   */
  constructor(standing, spread, onChange) {
    this.#standing = standing;
    this.#spread = spread;
    this.#tiesAhead = (standing.rank ?? 0) - 1 - countAbove(standing.score, spread);
    this.stop = () => {};
    if (standing.status !== "playing") return;
    this.stop = watchGame(standing.game, {
      onFrame: ({ status, score, score_move, score_ms }) => {
        const before = this.#standing;
        if (status === before.status && score <= before.score) return;
        this.#standing = { ...before, status, score, score_move, score_ms };
        if (score > before.score) {
          this.#standing.decided_by = null;
          this.#tiesAhead = Infinity;
        }
        onChange();
      },
    });
  }

  /**
   * The spread cannot order equal scores, so among them the rank is an estimate.
   * @param {number[]} spread
   * @returns {Row}
   */
  within(spread) {
    const standing = this.#standing;
    const isAsGiven = this.#tiesAhead !== Infinity && String(spread) === String(this.#spread);
    if (standing.rank === null || isAsGiven) return standing;
    const ties = Math.max(spread[standing.score] - 1, 0);
    const rank = 1 + countAbove(standing.score, spread) + Math.min(this.#tiesAhead, ties);
    return { ...standing, rank, estimated: ties > 0 };
  }
}

/**
 * @param {number} score
 * @param {number[]} spread
 */
function countAbove(score, spread) {
  return spread.slice(score + 1).reduce((sum, count) => sum + count, 0);
}
