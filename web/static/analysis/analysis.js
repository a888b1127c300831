/**
 * The analysis page: the game as it was played, the verdict, and the winning line.
 *
 * @import { Analysis, Frame } from "../common/protocol.js"
 */
import { find, pageData, setText } from "../common/dom.js";
import { Board } from "../games/board.js";
import { Forecast } from "../games/forecast.js";
import { fetchPatiently, sleep } from "./fetching.js";
import { Gauge } from "./gauge.js";
import { Graph } from "./graph.js";
import { frameWords, writtenMove } from "./moves.js";
import { Stepper } from "./stepper.js";
import { verdictWords } from "./verdict.js";

const POLL_MS = 700;

/** @type {{ game: string, analysis: Analysis | null }} */
let { game, analysis } = pageData("analysis-data");
const url = `/api/games/${game}`;
const board = new Board(find("#board"), { links: new Forecast(pageData("rules")) });
const gauge = new Gauge(find("#board"), `${url}/outlook/`);
const graph = new Graph();
const caption = find("#caption");

/** @type {Frame[]} */
const played = (await fetchPatiently(`${url}/frames/`, caption)).results;
/** @type {Frame[]} The game as far as it was winnable, and then the solver's moves. */
let winning = [];
let shown = played;
const stepper = new Stepper(showPosition);

follow(played, played.length - 1);
while (analysis?.status === "waiting" || analysis?.status === "running") {
  showVerdict(analysis);
  await sleep(POLL_MS);
  analysis = await fetchPatiently(`${url}/analysis/`, find("#explanation"));
}
if (analysis?.status === "done") await offerWinningLine(analysis);
if (analysis) showVerdict(analysis);
find("#ask").hidden = analysis?.status === "done";

/** @param {Analysis} done */
async function offerWinningLine({ last_winnable: turn, line }) {
  if (turn === null || !line.length) return follow(played, stepper.at);
  const { results } = await fetchPatiently(`${url}/analysis/frames/`, find("#explanation"));
  winning = [...played.slice(0, turn), ...results];
  find("#choices").hidden = false;
  find("#turning-point").onclick = () => reveal(played, turn);
  find("#watch").onclick = () => {
    reveal(winning, turn);
    stepper.play();
  };
  // Someone who has begun to step through the game stays where they are.
  follow(played, stepper.at === played.length - 1 ? turn : stepper.at);
}

/** @param {Analysis} latest */
function showVerdict(latest) {
  const [headline, explanation] = verdictWords(latest, played);
  setText(find("#headline"), headline);
  setText(find("#explanation"), explanation);
  const bar = /** @type {HTMLProgressElement} */ (find("#progress"));
  bar.hidden = latest.status === "done" || latest.status === "failed";
  if (latest.progress) bar.value = latest.progress;
}

/**
 * @param {Frame[]} frames
 * @param {number} at
 */
function reveal(frames, at) {
  follow(frames, at);
  find(".study-table").scrollIntoView({ block: "nearest" });
}

/**
 * @param {Frame[]} frames
 * @param {number} at
 */
function follow(frames, at) {
  shown = frames;
  const last = frames.length - 1;
  const deals = frames.filter(({ move }) => move === "deal").map(({ seq }) => seq);
  const scores = frames.map(({ score }) => score);
  const found = frames === played ? analysis : { points: [], last_winnable: last, losing_move: null };
  graph.draw({
    scores,
    deals,
    points: found?.points ?? [],
    winnableTo: found?.last_winnable ?? null,
    lostFrom: found?.losing_move ?? null,
  });
  stepper.load(last, deals, at);
}

/**
 * @param {number} at
 * @param {boolean} animate
 */
function showPosition(at, animate) {
  const frame = shown[at];
  const turn = winning.length ? (analysis?.last_winnable ?? 0) : Infinity;
  const isOnLine = shown === winning && at >= turn;
  const better = at === turn ? winning[at + 1].move : null;
  board.show(frame.board, { animate });
  board.pointAt(better);
  gauge.show(isOnLine && at > turn ? "No outlook: this line knows the stock" : frame);
  graph.point(at);

  const words = `${frameWords(frame)}. Score ${frame.score}.${better ? ` To win: ${writtenMove(better)}.` : ""}`;
  setText(caption, words);
  find("#position").setAttribute("aria-valuetext", words);
  setText(find("#path"), isOnLine ? "Winning line" : "As played");
  find("#path").classList.toggle("good", isOnLine);

  // A retry starts from a position that was really played, and not from a win.
  const from = isOnLine ? turn : frame.status === "won" ? 0 : frame.status === "playing" ? at : at - 1;
  /** @type {HTMLInputElement} */ (find("#retry-seq")).value = `${from}`;
  setText(find("#retry"), `Try again from ${from ? `move ${from}` : "the start"}`);
}
