/**
 * A closed tournament's replay. The server is asked for each moment, and never for the whole field.
 *
 * @import { ApiError } from "../common/api.js"
 * @import { Choices, Rerun, RerunMoment, StandingsPage } from "../common/protocol.js"
 * @import { Moment } from "./timeline.js"
 */
import { fetchPatiently, sleep } from "../analysis/fetching.js";
import { api, isPassing } from "../common/api.js";
import "../common/copy.js";
import { byId, element, find, pageData, setText } from "../common/dom.js";
import { dealsLeft } from "../games/describe.js";
import { Asking } from "./asking.js";
import { ChoiceList } from "./choices.js";
import { Pager } from "./pager.js";
import { Scene } from "./scene.js";
import { DEALS, Timeline } from "./timeline.js";

const POLL_MS = 2000;
/** Longer than a step of autoplay, during which nothing is spoken. */
const SETTLE_MS = 1200;
/** Browsers refuse a page that rewrites its address too often. */
const REWRITE_MS = 400;
const PAGE_SIZE = matchMedia("(width < 40rem)").matches ? 8 : 12;

/** @type {{ rerun: Rerun, game: string, own: string | null, isRace: boolean }} */
const data = pageData("rerun-data");
const tournamentUrl = `/api/tournaments/${data.rerun.tournament}/`;
const url = `${tournamentUrl}rerun/`;
const link = byId("link", HTMLInputElement);
const followForm = byId("follow", HTMLFormElement);
/** The game that is followed in place of the viewer's own. */
let game = data.game;
/** @type {Choices | null} */
let choices = null;
let choicesDeal = 0;
let rewriting = 0;
let speaking = 0;

const timeline = new Timeline(await lengthWhenReady(), ask);
const scene = new Scene(url, data);
const choiceList = new ChoiceList(byId("choices"));
const standingsPager = new Pager(byId("standings"), ask);
const choicesPager = new Pager(byId("choices"), ask);
/** @type {Asking<RerunMoment>} */
const askingMoment = new Asking(showMoment, showTrouble);
/** @type {Asking<Choices>} */
const askingChoices = new Asking(showChoices, showTrouble);

byId("preparing").hidden = true;
byId("rerun").hidden = false;
timeline.go(momentInAddress());

for (const button of document.querySelectorAll(".rerun-modes button")) {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-pressed") === "false") timeline.go(sameMomentOtherwise());
  });
}
// The stepper would take the arrow keys.
for (const field of [followForm, byId("speed")]) field.addEventListener("keydown", (event) => event.stopPropagation());
followForm.onsubmit = async (event) => {
  event.preventDefault();
  const name = `${new FormData(followForm).get("player")}`.trim();
  setText(find("p", followForm), await follow(name).catch((/** @type {ApiError} */ error) => error.detail));
  ask();
};

async function lengthWhenReady() {
  let { rerun } = data;
  while (rerun.length_ms === null) {
    await sleep(POLL_MS);
    rerun = await fetchPatiently(url, find("#preparing p"));
    find("#preparing progress").setAttribute("value", `${rerun.progress}`);
  }
  return rerun.length_ms;
}

/** @returns {Moment} */
function momentInAddress() {
  const query = new URLSearchParams(location.search);
  const whole = (/** @type {string} */ name) => Math.floor(Number(query.get(name))) || 0;
  return query.has("deal") ? { deal: whole("deal") } : { t: whole("t") };
}

/** @returns {Moment} In the other mode, going by the followed game or else the first on the page. */
function sameMomentOtherwise() {
  const { boards = [], followed } = scene.shown ?? {};
  const frame = (boards.find(({ standing }) => standing.game === followed?.game) ?? boards.at(0))?.frame;
  if ("deal" in timeline.moment) return { t: timeline.isAtEnd ? Infinity : Math.ceil((frame?.ms ?? 0) / 1000) };
  // From the end too, since there are no choices to see there.
  return { deal: frame?.board && !timeline.isAtEnd ? Math.min(DEALS + 1 - dealsLeft(frame.board), DEALS) : 1 };
}

function ask() {
  const { moment, isAtEnd } = timeline;
  const deal = "deal" in moment && !isAtEnd ? moment.deal : 0;
  const when = "t" in moment ? `ms=${moment.t * 1000}&` : deal ? `deal=${deal}&` : "";
  askingMoment.want(`${url}moment/?${when}game=${game}&size=${PAGE_SIZE}&page=${standingsPager.page}`);

  if (deal !== choicesDeal) choicesPager.page = 1;
  choicesDeal = deal;
  byId("choices").hidden = !deal;
  askingChoices.want(deal ? `${url}choices/?deal=${deal}&game=${game}&page=${choicesPager.page}` : "");

  // Whoever is sent the link should see the game that its sender saw.
  const followed = game || data.own;
  const query = "t" in moment ? `t=${moment.t}` : `deal=${moment.deal}`;
  link.value = `${location.origin}${location.pathname}?${query}${followed ? `&game=${followed}` : ""}`;
  rewriting ||= setTimeout(() => {
    rewriting = 0;
    history.replaceState(null, "", link.value);
  }, REWRITE_MS);
}

/** @param {RerunMoment} moment */
function showMoment(moment) {
  scene.show(moment);
  standingsPager.show(moment);
  if (choices) showChoices(choices);
  clearTimeout(speaking);
  speaking = setTimeout(() => setText(byId("spoken"), `${timeline.words}. ${spokenStandings(moment)}`), SETTLE_MS);
}

/** @param {RerunMoment} moment */
function spokenStandings({ results: [first], followed }) {
  return (followed && followed.game !== first?.game ? [first, followed] : [first])
    .map((each) => (each?.rank ? `${each.player} has rank ${each.rank}, on ${each.score}.` : ""))
    .join(" ");
}

/** @param {Choices} answer */
function showChoices(answer) {
  choices = answer;
  const followed = scene.shown?.followed;
  choiceList.show(answer, !followed ? "" : followed.game === data.own ? "Yours" : `${followed.player}’s`);
  choicesPager.show(answer);
}

/** @param {ApiError | null} error */
function showTrouble(error) {
  const cause = error?.code === "offline" ? "Manx cannot be reached." : error?.detail;
  const words = error ? `${cause} The boards are not at this moment${isPassing(error) ? " yet: trying again…" : "."}` : "";
  const trouble = byId("trouble");
  if (trouble.textContent !== words) trouble.replaceChildren(words && element("p", { className: "notice" }, words));
}

/** @param {string} name Or a part of it, or nothing. Resolves to what came of it, in words. */
async function follow(name) {
  if (!name) {
    game = "";
    return data.own ? "Following your own game." : "Following nobody.";
  }
  /** @type {StandingsPage} */
  const { results } = await api("GET", `${tournamentUrl}standings/?${new URLSearchParams({ search: name })}`);
  const found = results.find(({ player }) => player.toLowerCase() === name.toLowerCase()) ?? results.at(0);
  game = found?.game ?? game;
  return found ? `Following ${found.player}.` : "No entrant has that name. Try a part of it.";
}
