/** While a `<deal-measuring>` is on the page, the page looks for the solver's answer. */
import { refresh } from "../common/refresh.js";

const POLL_MS = 4000;

customElements.define(
  "deal-measuring",
  class extends HTMLElement {
    #timer = 0;

    connectedCallback() {
      this.#timer = setInterval(refresh, POLL_MS);
    }

    disconnectedCallback() {
      clearInterval(this.#timer);
    }
  },
);
