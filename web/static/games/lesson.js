/**
 * A lesson: the real board and hand, on positions that the server's engine worked out.
 *
 * @import { Move, Position, Words } from "../common/protocol.js"
 * @import { Seat } from "./hand.js"
 */
import { byId, pageData, setText, setUsable } from "../common/dom.js";
import { markDone } from "../learning/progress.js";
import { Board } from "./board.js";
import { moveWords, spoken, written } from "./cards.js";
import { Forecast } from "./forecast.js";
import { announce, dismiss, keepNoticesOff, notify } from "./notices.js";
import { prefers, setPreference } from "./preferences.js";
import { sitAt } from "./seating.js";

/**
 * @typedef {object} Turn
 * @property {Words} text
 * @property {Position} position
 * @property {Move[]} legal
 * @property {Record<Move, Turn>} next By each move that is accepted. Empty once the step is done.
 */

/**
 * @typedef {object} Step
 * @property {string} heading
 * @property {Position[]} lead_in Positions that are played through for the learner first.
 * @property {Turn} turn
 * @property {boolean} is_lit Whether its moves are pointed out unasked.
 * @property {string} correction For a move that is allowed, but not the one to learn.
 */

const SKIPPED_MOVE_MS = 35;
const LOOK_MS = 500;

/** @type {Step[]} */
const steps = pageData("steps");
const forecast = new Forecast(pageData("rules"));
const board = new Board(byId("board"), { links: forecast, buttons: true });
const button = byId("show-me");
let done = 0;
/** @type {Turn | null} Null while there is nothing for the learner to do. */
let turn = null;

/** @type {Seat} */
const seat = {
  board,
  forecast,
  position: null,
  legal: [],
  canPlay: false,
  obstacle: null,
  hint: null,
  refuse: (text) => notify({ text, tone: "warning" }),
  play(move) {
    if (!turn || !seat.canPlay) return;
    if (move in turn.next) advance(turn.next[move]);
    else if (seat.legal.includes(move)) seat.refuse(steps[done].correction);
    else seat.refuse(`That is not allowed. ${seat.hint ? "Try the move that is lit." : "Try again."}`);
  },
};
const hand = sitAt(seat);

const pause = (/** @type {number} */ ms) => new Promise((resume) => setTimeout(resume, ms));
const firstMove = () => Object.keys(turn?.next ?? {})[0] ?? null;

/**
 * @param {Position} position
 * @param {Turn | null} [now]
 */
function show(position, now = null) {
  turn = now;
  const canPlay = Boolean(firstMove());
  Object.assign(seat, { position, canPlay, legal: canPlay ? turn?.legal : [] });
  board.show(position);
  light(steps[done].is_lit ? firstMove() : null);
  setUsable(button, Boolean(turn));
  setText(button, turn && !canPlay ? "Next" : "Show me");
  button.classList.toggle("primary", Boolean(turn) && !canPlay);
}

/** @param {Move | null} move */
function light(move) {
  seat.hint = move;
  board.pointAt(move);
}

/**
 * @param {string} heading
 * @param {Words} text
 */
function instruct(heading, text) {
  setText(byId("step-heading"), heading);
  setText(byId("step-text"), written(text));
  announce(`${heading}. ${spoken(text)}`);
}

/** @param {Step} step */
async function begin(step) {
  if (step.lead_in.length) {
    instruct("Play on", "Sort the cards into suits, and deal when you are stuck…");
    await pause(LOOK_MS);
    for (const position of prefers("reduced-motion") ? [] : step.lead_in) {
      show(position);
      await pause(SKIPPED_MOVE_MS);
    }
  }
  instruct(step.heading, step.turn.text);
  show(step.turn.position, step.turn);
}

/** @param {Turn} next */
function advance(next) {
  hand.release();
  dismiss();
  show(next.position, next);
  if (seat.canPlay) return instruct(steps[done].heading, next.text);
  byId("steps-done", HTMLProgressElement).value = done + 1;
  if (done + 1 === steps.length) {
    markDone(byId("result").dataset.lesson ?? "");
    setPreference("knows-the-rules", true);
  }
  // A step with a last word waits for it to be read.
  if (next.text.length) instruct("Well played", next.text);
  else goOn(next);
}

/** @param {Turn} last */
function goOn(last) {
  show(last.position);
  if (done + 1 < steps.length) return begin(steps[++done]);
  const { heading = "", text = "" } = byId("result").dataset;
  instruct(heading, text);
  byId("result").hidden = false;
  button.hidden = true;
  byId("result").focus({ preventScroll: true });
}

button.onclick = () => {
  const move = firstMove();
  if (!move) return turn && goOn(turn);
  if (seat.hint) return seat.play(move);
  hand.release();
  light(move);
  notify({ text: ["Try ", ...moveWords(move), "."] });
};
keepNoticesOff(board);
begin(steps[0]);
