/**
 * Fills in the result. The server has the words (see refresh.js), and marks with `data-awaits`
 * what it cannot say until a search has been asked for.
 *
 * @import { Standings } from "../common/protocol.js"
 */
import { reviewOf } from "../analysis/review-api.js";
import "../clubs/place.js";
import { ApiError, api, isPassing } from "../common/api.js";
import "../common/copy.js";
import { byId, setText } from "../common/dom.js";
import { refresh } from "../common/refresh.js";
import { watchTournament } from "../common/socket.js";
import "../common/time.js";
import { table } from "./table.js";

const USUAL_WAIT_MS = 4000;
const LONGEST_PAUSE_MS = 30_000;

/** @type {Record<string, () => Promise<unknown>>} */
const SEARCHES = { pacers: askForPacers, review: () => reviewOf(table.game.id) };

const panel = byId("result");
const asked = new Set();
const failed = new Set();
let isSlow = false;
let crowd = 0;

const isOver = () => table.head.status !== "playing" && Boolean(table.head.board);
const isAwaited = (/** @type {string} */ name) => panel.querySelector(`[data-awaits="${name}"]`);

async function askForPacers() {
  for (let pause = 2000; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    try {
      return await api("GET", `/api/games/${table.game.id}/pacers/`);
    } catch (error) {
      if (!(error instanceof ApiError && isPassing(error))) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

function askForWhatIsAwaited() {
  for (const [name, search] of Object.entries(SEARCHES)) {
    if (asked.has(name) || !isAwaited(name)) continue;
    asked.add(name);
    search()
      .catch(() => failed.add(name))
      .then(() => {
        explainDelay();
        refresh();
      });
    setTimeout(() => {
      isSlow = true;
      explainDelay();
    }, USUAL_WAIT_MS);
  }
}

function explainDelay() {
  const note = document.getElementById("result-delay");
  if (note) setText(note, reasonForDelay());
}

function reasonForDelay() {
  if (!panel.querySelector(".awaited")) return "";
  if (table.connection === "offline") return "You are offline. The rest comes when you are back.";
  if ([...failed].some(isAwaited)) return "Some of this could not be worked out. Reload to try again.";
  return isSlow ? "Still working on the rest. You need not wait: it will be kept here." : "";
}

function fillIn() {
  if (!isOver()) return;
  askForWhatIsAwaited();
  explainDelay();
}

/**
 * Only those whom the push names follow their place, so that a large field asks for nothing.
 * @param {Standings} standings
 */
function followPlace({ entrants, results, spread }) {
  crowd = entrants;
  const shown = document.getElementById("result-figures")?.dataset;
  const rank = results.find(({ game }) => game === table.game.id)?.rank;
  if (!shown?.rank || !rank) return;
  const size = spread.reduce((sum, count) => sum + count);
  const hasGrown = results.length >= size && size !== Number(shown.size);
  if (rank !== Number(shown.rank) || hasGrown) refresh({ crowd });
}

table.on("change", fillIn);
new MutationObserver(fillIn).observe(panel, { childList: true, subtree: true });
table.on("end", ({ status }) => {
  // A race's clock stops everyone at once.
  const together = status === "timeout" ? crowd : 0;
  refresh({ crowd: table.isPlayer ? together : (table.watchers ?? 0) });
});
// A page that was served with the cards face down has no result in it yet.
table.on("frame", () => isOver() && !byId("result-details").childElementCount && refresh({ crowd }));
if (table.game.tournament) watchTournament(table.game.tournament, followPlace);
