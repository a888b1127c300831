/**
 * The outlook bar under a board that steps through a game which has ended.
 *
 * @import { Frame, Outlook } from "../common/protocol.js"
 */
import { element } from "../common/dom.js";
import { OutlookBar } from "../games/outlook-bar.js";
import { fetchPatiently } from "./fetching.js";

export class Gauge {
  #bar = new OutlookBar();
  /** @type {Outlook[]} */
  #rows = [];
  /** @type {Frame | string} */
  #shown = "";
  #refusal = "";

  /**
   * No board waits for it.
   * @param {Element} board
   * @param {string} url Of the game's outlooks.
   */
  constructor(board, url) {
    board.after(this.#bar.element);
    fetchPatiently(url, element("span"))
      .then(
        ({ results }) => (this.#rows = results),
        () => (this.#refusal = "No outlook just now"),
      )
      .then(() => this.show(this.#shown));
  }

  /** @param {Frame | string} shown One of the game's frames, or why there is no outlook. */
  show(shown) {
    this.#shown = shown;
    if (typeof shown === "string") this.#bar.explain(shown);
    else if (this.#refusal) this.#bar.explain(this.#refusal);
    else this.#bar.show(this.#rows[shown.seq], shown.status !== "playing");
  }
}
