/**
 * A game's frames, all in memory, so that seeking is a look-up.
 *
 * @import { Frame } from "../common/protocol.js"
 */
import { api } from "../common/api.js";

export class History {
  /** @type {Frame[]} By `seq`. Until `load` has finished, the earlier ones may be missing. */
  frames = [];
  /** @type {(number | undefined)[]} For each `seq`, the one whose position an undo restores. */
  #pasts = [];
  /** @type {Promise<Frame[]> | null} */
  #loading = null;
  /** Whether every frame is here, with its cards. */
  isWhole = false;

  /** @param {Frame} head */
  constructor(head) {
    this.head = head;
    this.add(head);
  }

  /**
   * @param {Frame} frame The next one, or the latest again with its cards.
   * @returns {boolean} Whether it is news.
   */
  add(frame) {
    const known = this.frames[frame.seq];
    if (known && (known.board || !frame.board)) return false;
    this.head = this.frames[frame.seq] = frame;
    this.isWhole = Boolean(frame.board) && (this.isWhole || frame.seq === 0);
    this.#link(frame);
    return true;
  }

  /** Fetch the frames from before the page was opened. After a failure it may be called again. */
  async load() {
    if (this.isWhole || !this.head.board) return this.frames;
    this.#loading ??= api("GET", `/api/games/${this.head.game}/frames/`)
      .then((/** @type {{ results: Frame[] }} */ { results }) => {
        // Any that are newer than the head are on their way through the socket.
        for (const frame of results.slice(0, this.head.seq)) this.frames[frame.seq] = frame;
        this.frames.forEach((frame) => this.#link(frame));
        this.isWhole = Array.from(this.frames).every((frame) => frame?.board);
        return this.frames;
      })
      .finally(() => (this.#loading = null));
    return this.#loading;
  }

  /**
   * The frame whose position an undo after `frame` would restore, if it is at hand.
   * @param {Frame} frame
   * @returns {Frame | undefined}
   */
  pastOf(frame) {
    return this.frames[this.#pasts[frame.seq] ?? -1];
  }

  /** @param {Frame} frame */
  #link({ seq, move }) {
    const pasts = this.#pasts;
    pasts[seq] = move === "undo" ? pasts[pasts[seq - 1] ?? -1] : seq - 1;
  }
}
