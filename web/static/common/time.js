/** Times in a page: `<local-time at="ISO">` and `<count-down to="ISO">`. */
import { everyTick, formatDuration, msUntil, serverNow } from "./clock.js";
import { refresh } from "./refresh.js";

const DAY_MS = 86_400_000;
const REFRESH_EVERY_MS = 3000;

/** @type {Intl.DateTimeFormatOptions} */
const DAY = { weekday: "short", day: "numeric", month: "short" };

/**
 * A moment in the visitor's time zone, or with the attribute `day` only the day on which it falls.
 * The template's text, in UTC, shows until then.
 */
class LocalTime extends HTMLElement {
  connectedCallback() {
    const at = new Date(this.getAttribute("at") ?? "");
    const now = new Date(serverNow());
    /** @type {Intl.DateTimeFormatOptions} */
    const parts = { hour: "numeric", minute: "2-digit" };
    if (at.toDateString() !== now.toDateString()) Object.assign(parts, DAY);
    if (at.getFullYear() !== now.getFullYear()) parts.year = "numeric";
    this.textContent = at.toLocaleString(undefined, this.hasAttribute("day") ? DAY : parts);
    this.title = at.toLocaleString(undefined, { dateStyle: "full", timeStyle: "long" });
  }
}

/**
 * The time left, by the server's clock. With the attribute `refresh`, the page is brought up to
 * date at zero, and again until the server has replaced this element. Its value, if it has one, is
 * the size of the crowd that is counting down too.
 */
class CountDown extends HTMLElement {
  #stop = () => {};
  #refreshAt = 0;

  connectedCallback() {
    this.setAttribute("role", "timer");
    this.#stop = everyTick(() => this.#tick());
  }

  disconnectedCallback() {
    this.#stop();
  }

  #tick() {
    const left = msUntil(this.getAttribute("to") ?? "");
    const text =
      left >= 2 * DAY_MS
        ? `${Math.floor(left / DAY_MS)} days`
        : formatDuration(Math.ceil(left / 1000) * 1000);
    if (text !== this.textContent) this.textContent = text;

    if (left <= 0 && this.hasAttribute("refresh") && performance.now() >= this.#refreshAt) {
      this.#refreshAt = performance.now() + REFRESH_EVERY_MS;
      refresh({ crowd: Number(this.getAttribute("refresh")) });
    }
  }
}

customElements.define("local-time", LocalTime);
customElements.define("count-down", CountDown);
