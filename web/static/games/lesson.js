/**
 * The lesson: the real board and hand, on positions that the server's engine worked out.
 *
 * @import { Move, Position, Words } from "../common/protocol.js"
 * @import { Seat } from "./hand.js"
 */
import { byId, pageData, setText, setUsable } from "../common/dom.js";
import { Board } from "./board.js";
import { spoken, written } from "./cards.js";
import { Forecast } from "./forecast.js";
import { announce, dismiss, keepNoticesOff, notify } from "./notices.js";
import { prefers, setPreference } from "./preferences.js";
import { sitAt } from "./seating.js";

/**
 * @typedef {object} Step
 * @property {string} heading
 * @property {Words} text
 * @property {Move} move
 * @property {Position[]} positions Those that lead up to the move, ending with the one it is made in.
 * @property {Move[]} legal
 * @property {Position} after
 */

const SKIPPED_MOVE_MS = 35;
const LOOK_MS = 500;

/** @type {Step[]} */
const steps = pageData("steps");
const forecast = new Forecast(pageData("rules"));
const board = new Board(byId("board"), { links: forecast, buttons: true });
let done = 0;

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
    if (!seat.canPlay) return;
    if (move === steps[done].move) advance();
    else if (seat.legal.includes(move))
      seat.refuse("That is allowed too. For now, try the move that is lit.");
    else seat.refuse("That is not allowed. Try the move that is lit.");
  },
};
const hand = sitAt(seat);

const pause = (/** @type {number} */ ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * @param {Position} position
 * @param {Step} [step] Whose move is now to be made.
 */
function show(position, step) {
  const hint = step?.move ?? null;
  Object.assign(seat, { position, hint, legal: step?.legal ?? [], canPlay: Boolean(step) });
  board.show(position);
  board.pointAt(hint);
  setUsable(byId("show-me"), seat.canPlay);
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
  if (step.positions.length > 1) {
    instruct("Play on", "Sort the cards into suits, and deal when you are stuck…");
    await pause(LOOK_MS);
    for (const position of prefers("reduced-motion") ? [] : step.positions) {
      show(position);
      await pause(SKIPPED_MOVE_MS);
    }
  }
  instruct(step.heading, step.text);
  show(step.positions[step.positions.length - 1], step);
}

function advance() {
  hand.release();
  dismiss();
  show(steps[done].after);
  byId("steps-done", HTMLProgressElement).value = ++done;
  if (steps[done]) return begin(steps[done]);
  instruct("One run down", "A cat lights up for each run. Three more would win.");
  setPreference("knows-the-rules", true);
  byId("result").hidden = false;
  byId("result").focus({ preventScroll: true });
}

keepNoticesOff(board);
byId("show-me").onclick = () => seat.play(steps[done]?.move);
begin(steps[0]);
