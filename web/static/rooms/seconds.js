/** `<seconds-left to="ISO">`: the last few seconds before a start, as one large figure. */
import { everyTick, msUntil } from "../common/clock.js";
import { setText } from "../common/dom.js";
import { refresh } from "../common/refresh.js";

class SecondsLeft extends HTMLElement {
  #stop = () => {};

  connectedCallback() {
    this.setAttribute("role", "timer");
    this.#stop = everyTick(() => this.#tick());
  }

  disconnectedCallback() {
    this.#stop();
  }

  #tick() {
    const seconds = Math.ceil(msUntil(this.getAttribute("to") ?? "") / 1000);
    setText(this, seconds > 0 ? String(seconds) : "Go!");
    if (seconds <= 0 && this.hasAttribute("refresh")) {
      this.removeAttribute("refresh");
      refresh();
    }
  }
}

customElements.define("seconds-left", SecondsLeft);
