/**
 * The big screen. The server draws each stage (see refresh.js), and this the race itself.
 *
 * @import { Standing, Standings } from "../common/protocol.js"
 */
import { ApiError, api } from "../common/api.js";
import { element, find, isUsable, playerName, setText, setUsable } from "../common/dom.js";
import "../common/outage.js";
import { refresh } from "../common/refresh.js";
import { statusWords } from "../common/words.js";
import { Follower } from "../tournaments/follower.js";
import "./awake.js";
import "./seconds.js";

const RUNNERS = 8;
const FULL_SCORE = 52;

class RoomScreen extends Follower {
  /** @type {Map<string, HTMLElement>} By game. */
  #runners = new Map();

  /** There is one to a room, and everyone is looking at it. */
  get crowd() {
    return 0;
  }

  /** @param {Standings} standings */
  hear({ head, status, results }) {
    const list = this.querySelector(".runners");
    if (!list) {
      // An arrival, or a ruling.
      if (String(head) !== this.getAttribute("head")) refresh();
      this.setAttribute("head", String(head));
      return;
    }
    this.#draw(list, results.filter(({ rank }) => rank !== null));
    const isOver = !this.hasMore && results.length > 0 && results.every((it) => it.status !== "playing");
    this.querySelector(".when-all-done")?.toggleAttribute("hidden", !(isOver && status === "open"));
  }

  /**
   * A row keeps its element, and slides to its new place.
   * @param {Element} list
   * @param {Standing[]} ranked
   */
  #draw(list, ranked) {
    const columns = this.getAttribute("format") === "race" || ranked.length <= RUNNERS ? 1 : 2;
    const shown = ranked.slice(0, columns * RUNNERS);
    const before = new Map([...this.#runners].map(([game, row]) => [game, row.getBoundingClientRect()]));
    this.#runners = new Map(shown.map((it) => [it.game, fill(this.#runners.get(it.game) ?? runner(it), it)]));
    list.classList.toggle("in-two", columns > 1);
    const rows = [...this.#runners.values()];
    if (rows.length !== list.childElementCount || rows.some((row, place) => row !== list.children[place])) {
      list.replaceChildren(...rows);
      for (const [game, row] of this.#runners) slide(row, before.get(game));
    }
  }
}

/** @param {Standing} standing */
function runner(standing) {
  return element(
    "li",
    {},
    element("span", { className: "rank" }),
    element("span", { className: "name" }, ...playerName({ ...standing, is_guest: false })),
    element("span", { className: "state" }),
    element("b"),
    element("span", { className: "track" }, element("span")),
  );
}

/**
 * @param {HTMLElement} row
 * @param {Standing} standing
 */
function fill(row, { rank, score, status }) {
  setText(find(".rank", row), String(rank));
  setText(find(".state", row), status === "playing" ? "" : statusWords({ status, cause: null }));
  setText(find("b", row), String(score));
  find(".track span", row).style.width = `${(100 * score) / FULL_SCORE}%`;
  return row;
}

/**
 * @param {HTMLElement} row
 * @param {DOMRect | undefined} from
 */
function slide(row, from) {
  if (!from || matchMedia("(prefers-reduced-motion)").matches) return;
  const { x, y } = row.getBoundingClientRect();
  row.animate({ translate: [`${from.x - x}px ${from.y - y}px`, "0 0"] }, { duration: 500, easing: "ease" });
}

/** @type {Set<string | undefined>} */
const greeted = new Set();

/** The list is drawn afresh at each arrival, and only the new names make an entrance. */
class RoomNames extends HTMLElement {
  connectedCallback() {
    for (const name of this.querySelectorAll("li")) {
      name.classList.toggle("is-new", !greeted.has(name.dataset.game));
      greeted.add(name.dataset.game);
    }
  }
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.name === "full-screen")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
document.body.classList.toggle("has-full-screen", Boolean(document.fullscreenEnabled));

// The host's buttons go through the API, since loading a page would leave full screen.
document.addEventListener("click", async ({ target: button }) => {
  if (!(button instanceof HTMLButtonElement && button.dataset.post && isUsable(button))) return;
  setUsable(button, false);
  setText(find(".refusal"), "");
  try {
    await api("POST", button.dataset.post, {});
    refresh();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    setText(find(".refusal"), error.detail);
    setUsable(button, true);
  }
});

customElements.define("room-screen", RoomScreen);
customElements.define("room-names", RoomNames);
