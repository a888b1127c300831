/** At the player's table: hints, word of a dead end, and the way to an analysis. */
import { ApiError, api, isPassing } from "../common/api.js";
import { asShift, spokenPlace } from "../games/cards.js";
import { table } from "../games/table.js";

/** A player who is still moving quickly has no need to be told. */
const LULL_MS = 600;
const RETRY_MS = 3000;

const url = `/api/games/${table.game.id}`;

/** @param {number} seq Is this position the one on the table, with nothing on its way? */
const isShowing = (seq) => table.canPlay && table.unsent === 0 && table.head.seq === seq;

table.on("end", () => document.getElementById("analysis-links")?.removeAttribute("hidden"));

// Hints

const hintButton = document.getElementById("hint");
let isHintWanted = false;
let isAsking = false;
let dismissHint = () => {};

hintButton?.addEventListener("click", () => {
  isHintWanted = !isAsking;
  askForHint();
});
table.on("frame", askForHint);
table.on("move", () => dismissHint());

/** Waits for the server to have the moves that are drawn, since the hint is for its position. */
async function askForHint() {
  if (!isHintWanted || !hintButton || !isShowing(table.head.seq)) return;
  isHintWanted = false;
  isAsking = true;
  hintButton.ariaBusy = "true";
  try {
    const { seq, move } = await api("POST", `${url}/hints/`);
    for (const mark of document.querySelectorAll("[data-hinted-mark]")) mark.removeAttribute("hidden");
    if (isShowing(seq)) showHint(move);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    table.refuse(error.detail);
  } finally {
    isAsking = false;
    hintButton.ariaBusy = null;
  }
}

/** @param {string} move */
function showHint(move) {
  const shift = asShift(move);
  const noWay = "No way to more points was found from here.";
  const text = shift ? ["Try ", { card: shift.card }, ` to ${spokenPlace(shift.target)}.`] : move === "deal" ? "Try a deal." : noWay;
  table.highlight(move);
  dismissHint = table.notify({ key: "hint", text });
}

// Dead ends

let timer = 0;
/** @type {(() => void) | null} Set while the game is in a dead end, which only an undo leaves. */
let dismissDeadEnd = null;

table.on("frame", ({ move, status }) => {
  if (move === "undo" || status !== "playing") {
    dismissDeadEnd?.();
    dismissDeadEnd = null;
  }
  checkAfter(LULL_MS);
});
checkAfter(0);

/** @param {number} ms */
function checkAfter(ms) {
  clearTimeout(timer);
  if (!dismissDeadEnd && table.head.status === "playing" && table.head.board?.stock === 0) {
    timer = setTimeout(checkForDeadEnd, ms);
  }
}

async function checkForDeadEnd() {
  if (table.connection !== "online" || !isShowing(table.head.seq)) return checkAfter(LULL_MS);
  try {
    const { seq, dead_end } = await api("GET", `${url}/dead-end/`);
    if (!dead_end) return;
    if (isShowing(seq)) showDeadEnd();
    else checkAfter(LULL_MS);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (isPassing(error)) checkAfter(RETRY_MS);
  }
}

function showDeadEnd() {
  const undo = { label: "Undo", run: () => table.play("undo") };
  const finish = { label: "Finish and keep score", run: table.askToFinish };
  dismissDeadEnd = table.notify({
    key: "dead-end",
    text: "Dead end: no way on from here raises your score.",
    actions: table.legal.includes("undo") ? [undo, finish] : [finish],
  });
}
