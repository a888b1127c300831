/** Stepping, scrubbing and autoplay, in a finished game or a live one. */
import { byId, setText, setUsable } from "../common/dom.js";
import { bindKeys } from "./keys.js";
import { standingNotice } from "./notices.js";
import { describeStep } from "./outlook.js";
import { table } from "./table.js";

const STEADY_MS = 650;
const SHORTEST_STEP_MS = 40;
/** Nobody wants to replay a coffee break. */
const LONGEST_STEP_MS = 10_000;

const slider = byId("scrub", HTMLInputElement);
const pace = byId("pace", HTMLSelectElement);
const autoplay = byId("autoplay");
let isPlaying = false;
let timer = 0;

/** @param {number} seq Shown, with autoplay paused. */
export function goTo(seq) {
  setPlaying(false);
  table.seek(seq);
}

/**
 * The nearest deal or discard, or else the game's start or end.
 * @param {1 | -1} direction
 */
function landmark(direction) {
  const { frames } = table.history;
  const runs = (/** @type {number} */ seq) => frames[seq]?.board?.runs ?? Infinity;
  let seq = table.frame.seq + direction;
  while (frames[seq] && frames[seq].move !== "deal" && runs(seq) <= runs(seq - 1)) seq += direction;
  return seq;
}

/** @param {boolean} wanted */
function setPlaying(wanted) {
  isPlaying = wanted;
  autoplay.title = wanted ? "Pause" : "Play the moves";
  autoplay.setAttribute("aria-label", autoplay.title);
  autoplay.classList.toggle("is-playing", wanted);
  clearTimeout(timer);
  if (!wanted) return;
  if (!table.isRewound) return setPlaying(false);

  const { seq, ms } = table.frame;
  const thought = Math.min(table.history.frames[seq + 1].ms - ms, LONGEST_STEP_MS);
  const wait = pace.value === "steady" ? STEADY_MS : thought / Number(pace.value);
  timer = setTimeout(
    () => {
      table.seek(table.frame.seq + 1);
      setPlaying(true);
    },
    Math.max(wait, SHORTEST_STEP_MS),
  );
}

async function togglePlaying() {
  if (isPlaying) return setPlaying(false);
  if (!table.isRewound) await table.seek(0);
  setPlaying(true);
}

const steps = {
  start: () => goTo(0),
  "landmark-back": () => goTo(landmark(-1)),
  back: () => goTo(table.frame.seq - 1),
  forward: () => goTo(table.frame.seq + 1),
  "landmark-forward": () => goTo(landmark(1)),
  end: () => goTo(Infinity),
};
for (const [id, step] of Object.entries(steps)) byId(`to-${id}`).onclick = step;
autoplay.onclick = togglePlaying;
byId("game-page").addEventListener("click", ({ target }) => {
  const isReplay = target instanceof Element && target.hasAttribute("data-replay");
  if (isReplay) togglePlaying().then(() => autoplay.focus());
});
pace.onchange = () => setPlaying(isPlaying);
slider.oninput = () => goTo(slider.valueAsNumber);
slider.onpointermove = slider.onpointerup = ({ offsetX, pointerType }) => {
  const share = Math.min(Math.max(offsetX / slider.clientWidth, 0), 1);
  const seq = Math.round(share * table.head.seq);
  // On an iPhone a slider moves only by its thumb, which here is a thin line.
  if (pointerType === "touch") goTo(seq);
  else slider.title = describeStep(seq);
};

const isWatching = () => Boolean(table.head.board) && !table.canPlay;
bindKeys(
  {
    ArrowLeft: steps.back,
    ArrowRight: steps.forward,
    "[": steps["landmark-back"],
    "]": steps["landmark-forward"],
  },
  { when: isWatching, repeats: true },
);
bindKeys(
  { Home: steps.start, End: steps.end, l: steps.end, " ": togglePlaying },
  { when: isWatching },
);

table.on("change", () => {
  if (table.canPlay) return;
  const { frame, head, isRewound } = table;
  slider.max = `${head.seq}`;
  slider.value = `${frame.seq}`;
  for (const id of ["start", "landmark-back", "back"]) setUsable(byId(`to-${id}`), frame.seq > 0);
  for (const id of ["forward", "landmark-forward", "end"]) setUsable(byId(`to-${id}`), isRewound);

  const isLive = head.status === "playing";
  const end = byId("to-end");
  end.classList.toggle("is-live", isLive);
  end.title = isLive ? "Return to live" : "To the end";
  setText(byId("to-end-label"), isLive ? "Return to" : end.title);
  setText(byId("behind"), isLive && isRewound ? `+${head.seq - frame.seq}` : "");
});

const showWayBack = standingNotice({
  key: "looking-back",
  actions: [{ label: "Back to your game", isMain: true, run: steps.end }],
});
table.on("change", () => showWayBack(table.isLookingBack ? { text: "You are looking back." } : null));
