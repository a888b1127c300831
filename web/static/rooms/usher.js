/** `<room-usher>` sends its form as soon as somebody is looking, so that an absent player enters nothing. */
import { find } from "../common/dom.js";

class RoomUsher extends HTMLElement {
  connectedCallback() {
    document.addEventListener("visibilitychange", this.#go);
    addEventListener("online", this.#go);
    this.#go();
  }

  disconnectedCallback() {
    document.removeEventListener("visibilitychange", this.#go);
    removeEventListener("online", this.#go);
  }

  #go = () => {
    if (document.hidden || !navigator.onLine) return;
    this.disconnectedCallback(); // Only once, so that Back stays here.
    /** @type {HTMLFormElement} */ (find("form", this)).submit();
  };
}

customElements.define("room-usher", RoomUsher);
