/** Moves through numbered positions by buttons, slider, keys and autoplay. */
import { find } from "../common/dom.js";

const PLAY_MS = 650;

export class Stepper {
  at = 0;

  #slider = /** @type {HTMLInputElement} */ (find("#position"));
  #playButton = find('[data-step="play"]');
  #show;
  #playMs;
  #stride = 1;
  #last = 0;
  /** @type {number[]} */
  #deals = [];
  #timer = 0;

  /**
   * @param {(at: number, animate: boolean) => void} show
   * @param {number} [playMs] How long autoplay stays on each position.
   */
  constructor(show, playMs = PLAY_MS) {
    this.#show = show;
    this.#playMs = playMs;
    /** @type {Record<string, () => void>} */
    const steps = {
      earlier: () => this.go(this.#deals.findLast((deal) => deal < this.at) ?? 0),
      back: () => this.go(this.at - 1),
      play: () => (this.#timer ? this.#pause() : this.play()),
      forward: () => this.go(this.at + 1),
      later: () => this.go(this.#deals.find((deal) => deal > this.at) ?? this.#last),
    };
    /** @type {Record<string, () => void>} */
    const keys = { ArrowUp: steps.earlier, ArrowLeft: steps.back, ArrowRight: steps.forward, ArrowDown: steps.later };

    for (const [name, step] of Object.entries(steps)) {
      document.querySelector(`[data-step="${name}"]`)?.addEventListener("click", step);
    }
    this.#slider.oninput = () => this.go(this.#slider.valueAsNumber);
    document.addEventListener("keydown", (event) => {
      const step = keys[event.key];
      if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
      // Elsewhere on the page, up and down still scroll it.
      const scrolls = step === steps.earlier || step === steps.later;
      if (scrolls && !(event.target instanceof Element && event.target.closest(".steps, #position"))) return;
      event.preventDefault();
      step();
    });
  }

  /**
   * @param {number} last
   * @param {number[]} deals The positions that follow a deal.
   * @param {number} at
   */
  load(last, deals, at) {
    this.#last = last;
    this.#deals = deals;
    this.#slider.max = `${last}`;
    this.go(at);
  }

  /** @param {number} at */
  go(at) {
    this.#pause();
    this.#moveTo(at);
  }

  /**
   * @param {number} playMs
   * @param {number} stride How many positions autoplay takes at a time.
   */
  setPace(playMs, stride) {
    this.#playMs = playMs;
    this.#stride = stride;
    if (this.#timer) this.play();
  }

  play() {
    this.go(this.at === this.#last ? 0 : this.at);
    this.#playButton.textContent = "Pause";
    this.#timer = setInterval(() => {
      this.#moveTo(this.at + this.#stride);
      if (this.at === this.#last) this.#pause();
    }, this.#playMs);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#playButton.textContent = "Play";
  }

  /** @param {number} wanted */
  #moveTo(wanted) {
    const before = this.at;
    this.at = Math.max(0, Math.min(wanted, this.#last));
    this.#slider.value = `${this.at}`;
    this.#show(this.at, Math.abs(this.at - before) === 1);
  }
}
