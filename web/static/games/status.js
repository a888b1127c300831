/** The figures above the board, the connection, and what shows in each state of the page. */
import { everyTick, formatDuration, msUntil } from "../common/clock.js";
import { byId, element, fromMarkup, setText } from "../common/dom.js";
import { countOf } from "../common/words.js";
import { indexArt } from "./card-art.js";
import { spokenCard } from "./cards.js";
import { announce, dismiss, notify } from "./notices.js";
import { table } from "./table.js";

const HURRY_MS = 30_000;
/** A break shorter than this is mended before anybody needs to know. */
const OFFLINE_GRACE_MS = 800;

const page = byId("game-page");

table.on("change", () => {
  const { frame, head, isRewound, unsent, watchers } = table;
  page.dataset.mode = !head.board ? "sealed" : table.canPlay ? "play" : "watch";
  page.dataset.status = head.status;
  page.dataset.connection = table.connection;
  page.dataset.head = `${head.seq}`;
  setText(byId("score"), `${frame.score}`);
  setText(byId("moves"), `${frame.seq + (isRewound ? 0 : unsent)}`);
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

let offlineTimer = 0;
let offlineText = "";

function sayOffline() {
  const kept = table.unsent
    ? `${countOf(table.unsent, "move")} will be sent on return.`
    : "You can play on.";
  const text = `Offline. ${table.canPlay ? kept : "Reconnecting…"}`;
  if (text !== offlineText) notify({ key: "offline", text, stays: true, tone: "warning" });
  offlineText = text;
}

table.on("change", () => {
  if (table.connection === "offline" && table.head.status === "playing") {
    if (offlineText) sayOffline();
    else offlineTimer ||= setTimeout(sayOffline, OFFLINE_GRACE_MS);
    return;
  }
  clearTimeout(offlineTimer);
  if (offlineText) announce("Back online.");
  dismiss("offline");
  [offlineTimer, offlineText] = [0, ""];
});

/** @type {number | undefined} */
let upcomingShown;

table.on("change", () => {
  const upcoming = table.position?.upcoming;
  if (upcoming?.length === upcomingShown) return;
  upcomingShown = upcoming?.length;
  page.classList.toggle("has-upcoming", Boolean(upcomingShown));
  const chips = (upcoming ?? []).map((card) =>
    element("span", { role: "img", ariaLabel: spokenCard(card) }, fromMarkup(indexArt(card))),
  );
  byId("upcoming-cards").replaceChildren(...chips);
});
