/**
 * The outlook on the game page: the bar for the move shown, and the graph under the replay's slider.
 *
 * @import { Outlook } from "../common/protocol.js"
 */
import { api, isPassing } from "../common/api.js";
import { byId, find } from "../common/dom.js";
import { watchGame } from "../common/socket.js";
import { OutlookBar, WINNING_SCORE, outlookWords } from "./outlook-bar.js";
import { table } from "./table.js";

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 60_000;

const graph = byId("graph");
const bar = new OutlookBar();
byId("outlook").replaceWith(bar.element);

/** @type {Outlook[]} By `seq`. The socket skips some, and sends none from before the watch. */
let rows = [];
/** @type {"unasked" | "asked" | "given" | "refused"} */
let state = "unasked";
let isLoading = false;
let retryMs = FIRST_RETRY_MS;
let drawn = "";

/**
 * At the live end the last one stands until the next has come, so the bar never blinks.
 * @param {number} seq
 */
const rowAt = (seq) => (seq < rows.length ? rows[seq] : rows.at(-1));

/** @param {Outlook} row */
const isEnd = (row) => row.seq === table.head.seq && table.head.status !== "playing";

/** @param {number} seq */
export function describeStep(seq) {
  const row = rowAt(seq);
  const move = `Move ${seq} of ${table.head.seq}`;
  return row ? `${move}: ${outlookWords(row, isEnd(row)).join("")}` : move;
}

/** @param {Outlook | null} outlook */
function hear(outlook) {
  state = outlook ? "given" : "refused";
  if (outlook) rows[outlook.seq] = outlook;
  else rows = [];
  show();
}

async function load() {
  isLoading = true;
  try {
    const { results } = await api("GET", `/api/games/${table.game.id}/outlook/`);
    if (state === "given") Object.assign(rows, results);
    retryMs = FIRST_RETRY_MS;
  } catch (error) {
    if (!isPassing(/** @type {{ code: string }} */ (error))) retryMs = LONGEST_RETRY_MS;
    await new Promise((resume) => setTimeout(resume, retryMs * (1 + Math.random())));
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  }
  isLoading = false;
  drawn = "";
  show();
}

/** @param {(row: Outlook) => number} height From 0 to 1. */
function area(height) {
  const last = rows.at(-1);
  if (!last || !rows[0]) return "";
  const points = rows.flatMap((row) => `${row.seq},${1 - height(row)}`);
  return `M0,1L${points.join(" ")}H${Math.max(table.head.seq, 1)}V1Z`;
}

function draw() {
  const deals = table.history.frames.filter(({ move }) => move === "deal");
  graph.setAttribute("viewBox", `0 0 ${Math.max(table.head.seq, 1)} 1`);
  find(".graph-score", graph).setAttribute("d", area(({ score }) => score / WINNING_SCORE));
  find(".graph-win", graph).setAttribute("d", area(({ win }) => win));
  find(".graph-deals", graph).setAttribute("d", deals.map(({ seq }) => `M${seq},0.85V1`).join(""));
}

function show() {
  if (table.canPlay) return;
  const { head, frame, history } = table;
  // It would be help, even in practice.
  const isWanted = Boolean(head.board) && !(table.isPlayer && head.status === "playing");
  find(".controls").classList.toggle("has-outlook", isWanted);
  if (isWanted && state === "unasked") {
    state = "asked";
    watchGame(table.game.id, { onOutlook: hear });
  }
  const row = rowAt(frame.seq);
  if (state === "given" && !isLoading && !(row && rows[0])) load();

  if (state === "refused") bar.explain("No outlook until you finish");
  else bar.show(row, row && isEnd(row));
  byId("scrub").setAttribute("aria-valuetext", describeStep(frame.seq));
  const version = `${head.seq} ${rows.length} ${history.isWhole}`;
  if (isWanted && version !== drawn) draw();
  drawn = version;
}

table.on("change", show);
