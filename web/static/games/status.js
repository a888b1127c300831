/** The figures above the board, and what shows in each state of the page. */
import { everyTick, formatDuration, msUntil } from "../common/clock.js";
import { byId, setText } from "../common/dom.js";
import { countOf } from "../common/words.js";
import { announce } from "./notices.js";
import { table } from "./table.js";

const HURRY_MS = 30_000;

const page = byId("game-page");

table.on("change", () => {
  const { head, watchers } = table;
  page.dataset.mode = !head.board ? "sealed" : table.canPlay ? "play" : "watch";
  page.dataset.status = head.status;
  page.dataset.connection = table.connection;
  page.dataset.head = `${head.seq}`;
  page.classList.toggle("is-looking-back", table.isLookingBack);
  setText(byId("score"), `${table.score}`);
  setText(byId("moves"), `${table.moves}`);
  byId("progress", HTMLProgressElement).value = head.score;
  byId("watching").classList.toggle("is-empty", !watchers || head.status !== "playing");
  setText(byId("watchers"), `${watchers ?? 0}`);
  showClock();
});

function showClock() {
  const { deadline, started_at } = table.game;
  const clock = byId("clock");
  const isRunning = table.head.status === "playing" && !table.isRewound;
  const elapsed = isRunning ? Math.max(-msUntil(started_at), 0) : table.frame.ms;
  const left =
    isRunning && deadline ? Date.parse(deadline) - Date.parse(started_at) - elapsed : null;
  setText(byId("clock-label"), left === null ? "Time" : "Time left");
  setText(clock, formatDuration(left === null ? elapsed : left + 999));

  const isShort = left !== null && left < HURRY_MS;
  if (isShort && left > 0 && table.canPlay && !clock.classList.contains("is-short")) {
    announce(`${countOf(Math.ceil(left / 1000), "second")} left.`);
  }
  clock.classList.toggle("is-short", isShort);
}
everyTick(showClock);
