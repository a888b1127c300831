/**
 * The list of moves. Only the rows in sight exist, so 5,000 moves cost no more than 20.
 *
 * @import { Frame } from "../common/protocol.js"
 */
import { formatDuration } from "../common/clock.js";
import { byId, element } from "../common/dom.js";
import { causeWords } from "../common/words.js";
import { chip } from "./card-words.js";
import { asShift, spokenPlace } from "./cards.js";
import { goTo } from "./replay.js";
import { table } from "./table.js";
import { afterCards } from "./turns.js";

/** As in table.css. */
const ROW_PX = 28;
const SPARE_ROWS = 1;

/** @type {Record<string, string>} */
const WORDS = { deal: "Deal", undo: "Undo", resign: "Finish" };

const list = byId("move-list");
const sheet = byId("move-rows");
/** @type {Map<number, HTMLElement>} */
const rows = new Map();
let height = 0;
let scrolled = 0;
let selected = -1;
let timer = 0;

/**
 * @param {Frame} frame
 * @param {Frame | undefined} previous
 */
function rowFor({ seq, move, ms, score, board, cause }, previous) {
  const shift = move ? asShift(move) : null;
  const word = WORDS[move ?? ""] ?? (seq ? causeWords({ cause }) || "Time up" : "Start");
  const isRun = Boolean(board && previous?.board && board.runs > previous.board.runs);
  const gain = score - (previous?.score ?? score);
  const row = element(
    "div",
    {
      id: `move-${seq}`,
      role: "option",
      className: `move${move === "deal" ? " is-deal" : ""}`,
      "aria-posinset": `${seq + 1}`,
      "aria-setsize": "-1",
      onclick: () => goTo(seq),
    },
    element("span", { className: "move-number" }, `${seq}`),
    element(
      "span",
      { className: "move-text" },
      shift && chip(shift.card),
      shift ? ` to ${spokenPlace(shift.target)}` : word,
      isRun && element("span", { className: "badge gold" }, "Run"),
    ),
    element("span", { className: "move-gain" }, gain ? `+${gain}` : ""),
    element("span", { className: "move-time" }, formatDuration(ms)),
  );
  row.style.top = `${seq * ROW_PX}px`;
  return row;
}

function draw() {
  timer = 0;
  const { frames, head, isWhole } = table.history;
  if (!height || !isWhole) return;
  sheet.style.height = `${(head.seq + 1) * ROW_PX}px`;

  const { seq: current } = table.frame;
  if (current !== selected) {
    selected = current;
    const wanted = Math.max(Math.min(scrolled, current * ROW_PX), (current + 1) * ROW_PX - height);
    if (wanted !== scrolled) list.scrollTop = scrolled = wanted;
  }

  const first = Math.max(Math.floor(scrolled / ROW_PX) - SPARE_ROWS, 0);
  const last = Math.min(Math.ceil((scrolled + height) / ROW_PX) + SPARE_ROWS, head.seq);
  for (const [seq, row] of rows) {
    if (seq >= first && seq <= last) continue;
    row.remove();
    rows.delete(seq);
  }
  for (let seq = last; seq >= first; seq--) {
    const row =
      rows.get(seq) ??
      sheet.insertBefore(rowFor(frames[seq], frames[seq - 1]), rows.get(seq + 1) ?? null);
    rows.set(seq, row);
    row.setAttribute("aria-selected", `${seq === current}`);
  }
  if (rows.has(current)) list.setAttribute("aria-activedescendant", `move-${current}`);
  else list.removeAttribute("aria-activedescendant");
}

const redraw = () => (timer ||= afterCards(draw));

new ResizeObserver(([{ contentRect }]) => {
  [height, selected] = [contentRect.height, -1];
  redraw();
}).observe(list);

list.onscroll = () => {
  if (scrolled === list.scrollTop) return;
  scrolled = list.scrollTop;
  draw();
};
list.onkeydown = (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }[event.key];
  if (!step) return;
  event.preventDefault();
  goTo(table.frame.seq + step);
};
table.on("change", redraw);
