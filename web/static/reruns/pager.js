/** The two buttons of `reruns/pager.html`. */
import { find, isUsable, setUsable } from "../common/dom.js";

export class Pager {
  page = 1;

  #element;
  #previous;
  #next;

  /**
   * @param {HTMLElement} within
   * @param {() => void} onTurn
   */
  constructor(within, onTurn) {
    this.#element = find(".pager", within);
    this.#previous = find("[name=previous]", within);
    this.#next = find("[name=next]", within);
    /** @type {(button: HTMLElement, by: number) => void} */
    const turn = (button, by) => {
      if (!isUsable(button)) return;
      // Until the answer says whether there is more.
      setUsable(button, false);
      this.page = Math.max(1, this.page + by);
      onTurn();
    };
    this.#previous.onclick = () => turn(this.#previous, -1);
    this.#next.onclick = () => turn(this.#next, 1);
  }

  /** @param {{ next: string | null }} listing */
  show({ next }) {
    setUsable(this.#previous, this.page > 1);
    setUsable(this.#next, Boolean(next));
    this.#element.hidden = this.page === 1 && !next;
  }
}
