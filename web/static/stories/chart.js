/**
 * The leaders' scores, over a race's time or over their moves. The drawing is stretched to its box.
 *
 * @import { Contender } from "../common/protocol.js"
 */
import { formatDuration } from "../common/clock.js";
import { element, find, setText } from "../common/dom.js";

const RUN = 13;
const SIZE = 100;
/** The share of the width that the outlook's dotted lines get. */
const FORESIGHT = 0.15;

/**
 * @param {string} className
 * @param {string} outline
 */
function path(className, outline) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "path");
  made.setAttribute("class", className);
  made.setAttribute("d", outline);
  return made;
}

/**
 * @param {HTMLElement} figure
 * @param {Contender[]} leaders
 * @param {{ byTime: boolean, hueOf: (leader: Contender) => string }} options `hueOf` gives a class.
 */
export function drawChart(figure, leaders, { byTime, hueOf }) {
  const reach = (/** @type {Contender} */ leader) => (byTime ? leader.ms : leader.moves);
  const end = Math.max(1, ...leaders.map(reach));
  const hasOutlook = leaders.some(({ prospects }) => prospects);
  const width = SIZE * (hasOutlook ? 1 - FORESIGHT : 1);
  const most = Math.max(1, ...leaders.map(({ score, prospects }) => prospects?.score ?? score));
  const top = RUN * Math.ceil(most / RUN);
  const x = (/** @type {number} */ along) => (along / end) * width;
  const y = (/** @type {number} */ score) => SIZE - (score / top) * SIZE;
  const levels = Array.from({ length: top / RUN + 1 }, (_, runs) => runs * RUN);

  const lines = [path("chart-grid", levels.map((score) => `M0 ${y(score)}H${SIZE}`).join(""))];
  const labels = levels.map((score) => label("chart-level", String(score), 0, y(score)));
  for (const leader of leaders.toReversed()) {
    const { steps, score, prospects, status, rank } = leader;
    const hue = hueOf(leader);
    const tip = x(byTime && status === "playing" ? end : reach(leader));
    const stairs = steps.map(([points, move, ms]) => `H${x(byTime ? ms : move)}V${y(points)}`);
    lines.push(path(hue, `M0 ${SIZE}${stairs.join("")}H${tip}`));
    if (prospects) lines.push(path(`${hue} chart-ahead`, `M${tip} ${y(score)}L${SIZE} ${y(prospects.score)}`));
    labels.push(label(`${hue} story-dot`, String(rank), tip, y(score)));
  }
  find("svg", figure).replaceChildren(...lines);
  find(".chart-labels", figure).replaceChildren(...labels);
  setText(find(".chart-end", figure), byTime ? formatDuration(end) : `Move ${end}`);
  find(".chart-foresight", figure).hidden = !hasOutlook;
}

/**
 * @param {string} className
 * @param {string} text
 * @param {number} left
 * @param {number} top
 */
function label(className, text, left, top) {
  const made = element("span", { className }, text);
  Object.assign(made.style, { left: `${left}%`, top: `${top}%` });
  return made;
}
