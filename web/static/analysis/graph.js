/** Score by move. The drawing is stretched to its box, so its units are moves and points. */
import { find } from "../common/dom.js";

const MOST = 52;
const RUN = 13;

/**
 * @typedef {object} Course
 * @property {number[]} scores
 * @property {number[]} points
 * @property {number[]} deals
 * @property {number | null} winnableTo
 * @property {number | null} lostFrom
 */

/**
 * @param {string} name Its class, and the key that explains it.
 * @param {string} outline
 */
function path(name, outline) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "path");
  made.setAttribute("class", `graph-${name}`);
  made.setAttribute("d", outline);
  return made;
}

/** @param {number[]} values */
const staircase = (values) => `M0 ${MOST - values[0]}${values.map((value, at) => `H${at}V${MOST - value}`).join("")}`;

/** @type {(from: number, to: number) => string} */
const band = (from, to) => `M${from} 0H${to}V${MOST}H${from}z`;

export class Graph {
  #drawing = find("#graph svg");
  #cursor = path("cursor", "");

  /** @param {Course} course */
  draw({ scores, points, deals, winnableTo, lostFrom }) {
    const last = Math.max(scores.length - 1, 1);
    const layers = {
      winnable: winnableTo === null ? "" : band(0, Math.min(winnableTo + 0.5, last)),
      unwinnable: lostFrom === null ? "" : band(Math.max(lostFrom - 0.5, 0), last),
      grid: [1, 2, 3].map((runs) => `M0 ${runs * RUN}H${last}`).join("") + deals.map((at) => `M${at} ${MOST}v-2`).join(""),
      points: points.length ? staircase(points) : "",
      score: staircase(scores),
    };
    this.#drawing.setAttribute("viewBox", `0 0 ${last} ${MOST}`);
    this.#drawing.replaceChildren(...Object.entries(layers).map(([name, outline]) => path(name, outline)), this.#cursor);
    for (const [name, outline] of Object.entries(layers)) {
      document.querySelector(`.legend [data-key="${name}"]`)?.toggleAttribute("hidden", !outline);
    }
    find("#graph-end").textContent = `Move ${scores.length - 1}`;
  }

  /** @param {number} at */
  point(at) {
    this.#cursor.setAttribute("d", `M${at} 0V${MOST}`);
  }
}
