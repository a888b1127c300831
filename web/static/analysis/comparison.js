/**
 * Two games on one deal, stepped through together. They deal at the same step.
 *
 * @import { Frame, Stage } from "../common/protocol.js"
 */
import { element, find, pageData, setText } from "../common/dom.js";
import { statusWords } from "../common/words.js";
import { Board } from "../games/board.js";
import { movesPlayed } from "../games/cards.js";
import { Forecast } from "../games/forecast.js";
import { fetchPatiently } from "./fetching.js";
import { Gauge } from "./gauge.js";
import { frameWords } from "./moves.js";
import { Stepper } from "./stepper.js";

/** @type {{ sides: { game: { id: string }, stages: Stage[], frames?: Frame[], outlook?: string }[] }} A pacer’s game brings its frames, and its outlook’s address. */
const data = pageData("comparison-data");
const links = new Forecast(pageData("rules"));

const sides = await Promise.all(
  data.sides.map(async ({ game, stages, frames: given, outlook }, index) => {
    const section = document.querySelectorAll(".side")[index];
    const caption = find(".side-caption", section);
    const board = new Board(find(".side-board", section), { links });
    const gauge = new Gauge(find(".side-board", section), outlook ?? `/api/games/${game.id}/outlook/`);
    /** @type {Frame[]} */
    const frames = given ?? (await fetchPatiently(`/api/games/${game.id}/frames/`, caption)).results;
    return { stages, frames, board, gauge, caption };
  }),
);

/** @type {{ deals: number, moves: number }[]} Each step: how many deals, and moves since the last. */
const steps = [];
/** @type {number[]} The step at which each stage starts. */
const starts = [];
for (let deals = 0; sides.some(({ stages }) => stages[deals]); deals++) {
  const longest = Math.max(...sides.map(({ stages }) => (stages[deals] ? stages[deals].last - stages[deals].first : 0)));
  starts.push(steps.length);
  for (let moves = 0; moves <= longest; moves++) steps.push({ deals, moves });
}

const rows = starts.map(stageRow);
find("#stages").append(...rows);
const stepper = new Stepper(showStep);
stepper.load(steps.length - 1, starts, 0);

/**
 * @param {number} start
 * @param {number} deals
 */
function stageRow(start, deals) {
  const onclick = () => {
    stepper.go(start);
    find(".sides").scrollIntoView({ block: "nearest" });
  };
  const name = element("button", { className: "button quiet small", onclick }, deals ? `Deal ${deals}` : "Start");
  const scores = sides.map(({ stages }) => stages[deals]?.score ?? -1);
  const cells = sides.flatMap(({ stages, frames }) => {
    const stage = stages[deals];
    const leads = stage && stage.score > Math.min(...scores);
    return [
      element("td", { className: "number muted" }, stage ? `${movesPlayed(frames[stage.last]) - stage.first}` : "–"),
      element("td", { className: "number" }, leads ? element("b", {}, `${stage.score}`) : `${stage?.score ?? "–"}`),
    ];
  });
  return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
}

/**
 * @param {number} at
 * @param {boolean} animate
 */
function showStep(at, animate) {
  const { deals, moves } = steps[at];
  for (const { stages, frames, board, gauge, caption } of sides) {
    const stage = stages[deals];
    const frame = frames[stage ? Math.min(stage.first + moves, stage.last) : frames.length - 1];
    const hasEnded = frame.status !== "playing";
    const pause = hasEnded ? (frame.move ? ` ${statusWords(frame)}.` : "") : stage.first + moves > stage.last ? " Ready to deal." : "";
    board.show(frame.board, { animate });
    gauge.show(frame);
    caption.replaceChildren(element("b", {}, `Score ${frame.score}`), ` ${frameWords(frame)}.${pause}`);
  }
  setText(find("#stage"), deals ? `After deal ${deals} of 12` : "Before the first deal");
  rows.forEach((row, index) => row.classList.toggle("me", index === deals));
}
