/**
 * The rows of a table of standings.
 *
 * @import { Row } from "./own-row.js"
 */
import { formatDuration } from "../common/clock.js";
import { element, playerName } from "../common/dom.js";
import { statusWords } from "../common/words.js";

/**
 * @typedef {object} Columns
 * @property {string | undefined} ownGame Its row is lit.
 * @property {boolean} isRace
 * @property {string | null} removeUrl For the host.
 * @property {string[]} barred The games of those whom the host has removed from later rounds.
 */

/**
 * Make `body` show `standings`, with null for a gap. Rows that have not changed are left alone.
 * @param {HTMLElement} body
 * @param {(Row | null)[]} standings
 * @param {Columns} columns
 */
export function drawRows(body, standings, columns) {
  const focused = body.querySelector(":focus")?.getAttribute("href");
  standings.forEach((standing, index) => {
    const row = standing ? rowOf(standing, columns, isClose(standing, standings)) : gap();
    const shown = body.children[index];
    if (!shown) body.append(row);
    else if (!shown.isEqualNode(row)) shown.replaceWith(row);
  });
  while (body.children.length > standings.length) body.lastElementChild?.remove();
  if (focused) {
    const links = [...body.querySelectorAll("a")];
    links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  }
}

/**
 * `rows`, and before or after them the viewer's own, if it is not among them. Null is a gap.
 * @param {Row[]} rows
 * @param {Row | null} me
 */
export function withOwnRow(rows, me) {
  if (!me || !rows.length || rows.some(({ game }) => game === me.game)) return rows;
  const isAhead = (me.rank ?? Infinity) < (rows[0].rank ?? Infinity);
  const isNext = me.rank === (rows.at(-1)?.rank ?? 0) + 1;
  return isAhead ? [me, null, ...rows] : isNext ? [...rows, me] : [...rows, null, me];
}

/**
 * Would whole seconds hide what parts this entry from another?
 * @param {Row} standing
 * @param {(Row | null)[]} others
 */
function isClose({ score, score_ms, decided_by }, others) {
  const isNear = (/** @type {number} */ ms) =>
    ms !== score_ms && Math.floor(ms / 1000) === Math.floor(score_ms / 1000);
  return decided_by === "score_ms" && others.some((it) => it?.score === score && isNear(it.score_ms));
}

/**
 * @param {Row} standing
 * @param {Columns} columns
 * @param {boolean} withMilliseconds
 */
function rowOf(standing, { ownGame, isRace, removeUrl, barred }, withMilliseconds) {
  const { rank, player, game, status, score, score_move, score_ms, disqualified, unrated } = standing;
  const fraction = withMilliseconds ? `.${String(score_ms % 1000).padStart(3, "0")}` : "";
  const tieBreaks = [
    tieBreak(String(score_move), standing.decided_by === "score_move"),
    tieBreak(formatDuration(score_ms), standing.decided_by === "score_ms", fraction),
  ];
  const isOwn = game === ownGame;
  const isBarred = barred.includes(game);
  return element(
    "tr",
    { className: isOwn ? "me" : "" },
    element("td", { className: "rank" }, standing.estimated && "≈", rank?.toLocaleString("en") ?? "–"),
    element(
      "th",
      { scope: "row" },
      element("a", { className: "player", href: `/games/${game}/` }, ...playerName(standing)),
      isOwn && element("span", { className: "visually-hidden" }, " (you)"),
      status === "playing" && element("span", { className: "at-play", title: "Playing" }),
      removeUrl && !isOwn && !isBarred && removeLink(`${removeUrl}?player=${game}`, player),
      disqualified ? note("Disqualified: ", disqualified) : unrated && note("Not rated: ", unrated),
      isBarred && note("Removed from later rounds"),
    ),
    element("td", { className: "number score" }, String(score)),
    ...(isRace ? tieBreaks.reverse() : tieBreaks),
    element("td", { className: "state optional muted" }, !disqualified && statusWords({ status, cause: null })),
  );
}

/**
 * @param {string} text
 * @param {boolean} decides
 * @param {string} [fraction]
 */
function tieBreak(text, decides, fraction) {
  if (!decides) return element("td", { className: "number" }, text);
  const why = element("span", { className: "visually-hidden" }, " (breaks the tie)");
  const mark = element("mark", { title: "Breaks the tie" }, text, fraction && element("small", {}, fraction));
  return element("td", { className: "number" }, mark, why);
}

/**
 * @param {string} href
 * @param {string} player
 */
function removeLink(href, player) {
  return element("a", { className: "remove small", href, "aria-label": `Remove ${player}` }, "Remove");
}

/**
 * @param {string} ours
 * @param {string} [theirs] Written by staff, in any script.
 */
function note(ours, theirs) {
  return element("span", { className: "reason" }, ours, theirs && element("bdi", {}, theirs));
}

function gap() {
  return element("tr", { className: "gap", "aria-hidden": "true" }, element("td", { colSpan: 5 }, "⋯"));
}
