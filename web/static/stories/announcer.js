/** Tells a screen reader the news, seldom. What is overtaken while it waits is never said. */

const QUIET_MS = 20_000;

export class Announcer {
  #region;
  #waiting = "";
  #timer = 0;

  /** @param {HTMLElement} region With the role `status`. */
  constructor(region) {
    this.#region = region;
  }

  /** @param {string} text */
  say(text) {
    this.#waiting = text;
    if (!this.#timer) this.#speak();
  }

  #speak() {
    this.#timer = this.#waiting ? setTimeout(() => this.#speak(), QUIET_MS) : 0;
    if (this.#waiting) this.#region.textContent = this.#waiting;
    this.#waiting = "";
  }
}
