/** A newcomer's steps. The server knows the games, and this browser whether they know the rules. */
import { find } from "../common/dom.js";
import { prefers, watchPreferences } from "../games/preferences.js";

class FirstSteps extends HTMLElement {
  #stop = () => {};

  connectedCallback() {
    this.#stop = watchPreferences(() => this.#mark());
    this.#mark();
  }

  disconnectedCallback() {
    this.#stop();
  }

  #mark() {
    if (!prefers("knows-the-rules")) return;
    const lesson = find("#step-lesson", this);
    lesson.classList.add("is-done");
    if (!lesson.hasAttribute("aria-current")) return;
    lesson.removeAttribute("aria-current");
    find("#step-practice", this).setAttribute("aria-current", "step");
  }
}

customElements.define("first-steps", FirstSteps);
