/**
 * One card's element. It is touched only where something changed, and moves only by `transform`,
 * which the browser animates off the main thread.
 *
 * @import { Spot } from "./arrange.js"
 * @import { Box } from "./geometry.js"
 */
import { fromMarkup } from "../common/dom.js";
import { bodyArt, indexArt } from "./card-art.js";
import { isFaceDown } from "./cards.js";

const ENTER_MS = 260;
const LEAVE_MS = 420;
const EASING = "cubic-bezier(0.2, 0.7, 0.2, 1)";

/** @type {(x: number, y: number, scale?: number) => string} */
const at = (x, y, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

export class Sprite {
  element = document.createElement("div");
  #index = "";
  /** @type {"full" | "plain" | null} */
  #body = null;
  #transform = "";
  /** @type {Record<string, string>} */
  #styles = {};

  /**
   * @param {Spot} spot
   * @param {"full" | "plain" | null} body
   */
  paint({ card, fold, traits }, body) {
    const named = traits["under-fold"] ? undefined : fold;
    const index = `${card} ${named?.[0]}`;
    if (index !== this.#index) {
      [this.#index, this.#body] = [index, null];
      this.element.dataset.card = card;
      if (isFaceDown(card)) return;
      this.element.dataset.suit = card[1];
      this.element.replaceChildren(fromMarkup(indexArt(card, named)));
    }
    if (body === this.#body || isFaceDown(card)) return;
    this.#body = body;
    this.element.querySelector(".card-body")?.remove();
    if (body) this.element.append(fromMarkup(bodyArt(card, body === "plain")));
  }

  /**
   * @param {Spot} spot
   * @param {number} layer
   */
  place({ x, y, width, height, index, traits }, layer) {
    const classes = Object.keys(traits).reduce(
      (all, name) => (traits[name] ? `${all} is-${name}` : all),
      "card",
    );
    if (this.element.className !== classes) this.element.className = classes;
    this.#transform = at(x, y);
    this.#style("transform", this.#transform);
    this.#style("width", `${width}px`);
    this.#style("height", `${height}px`);
    this.#style("z-index", `${layer}`);
    this.#style("--index", `${index}px`);
  }

  /**
   * @param {Box} from
   * @param {number} delay
   */
  enter(from, delay) {
    const transform = [at(from.x, from.y), this.#transform];
    this.element.animate(
      { transform },
      { duration: ENTER_MS, delay, easing: EASING, fill: "backwards" },
    );
  }

  turnOver() {
    this.element.animate({ opacity: [0.4, 1] }, 140);
  }

  /**
   * Shrink into the middle of `to`, and go.
   * @param {Box} to
   * @param {number} delay
   */
  leave(to, delay) {
    const { element } = this;
    const [width, height] = [parseFloat(this.#styles.width), parseFloat(this.#styles.height)];
    const scale = Math.min(1, to.width / width, to.height / height);
    const end = at(to.x + (to.width - width) / 2, to.y + (to.height - height) / 2, scale);
    delete element.dataset.card;
    this.#style("z-index", `${200 + Number(this.#styles["z-index"])}`);
    element.animate(
      [
        { opacity: 1, offset: 0.85 },
        { transform: end, opacity: 0 },
      ],
      { duration: LEAVE_MS, delay, easing: "ease-in-out", fill: "forwards" },
    ).onfinish = () => element.remove();
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #style(name, value) {
    if (this.#styles[name] === value) return;
    this.#styles[name] = value;
    this.element.style.setProperty(name, value);
  }
}
