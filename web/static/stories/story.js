/**
 * `<live-story>`: who is ahead and why, the leaders' chart, and the feed. Its markup is
 * `stories/story.html`.
 *
 * @import { Incident, Contender, Story } from "../common/protocol.js"
 */
import { formatDuration } from "../common/clock.js";
import { element, find, playerName, setText } from "../common/dom.js";
import { watchBulletin } from "../common/socket.js";
import { statusWords } from "../common/words.js";
import { outlookWords } from "../games/outlook-bar.js";
import { Announcer } from "./announcer.js";
import { drawChart } from "./chart.js";

/** @type {Incident["kind"][]} A screen reader is told no others, and can read them in the feed. */
const SPOKEN = ["lead", "win"];
const TIME_OF_DAY = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** @param {Incident} incident */
const keyOf = ({ kind, game, seq }) => `${kind} ${game} ${seq}`;

class LiveStory extends HTMLElement {
  #announcer = new Announcer(find("[role=status]", this));
  /** @type {Map<string, number>} A leader keeps a colour for as long as they are charted. */
  #hues = new Map();
  /** @type {number | undefined} When the latest incident that has been heard took place. */
  #heardUntil;
  #stop = () => {};

  connectedCallback() {
    this.#stop = watchBulletin("story", this.getAttribute("tournament") ?? "", (story) => this.#hear(story));
  }

  disconnectedCallback() {
    this.#stop();
  }

  /** @param {Story} story */
  #hear({ summary, leaders, feed, format, sealed }) {
    const byTime = format === "race";
    setText(find(".story-summary", this), summary);
    find(".story-body", this).hidden = !leaders[0]?.score;
    find(".story-sealed", this).hidden = !sealed;

    this.#giveHues(leaders);
    const hueOf = (/** @type {{ game: string }} */ { game }) => `hue-${this.#hues.get(game) ?? "none"}`;
    drawChart(find(".story-chart", this), leaders, { byTime, hueOf });
    showList(find(".story-leaders", this), leaders, ({ game }) => game, leaderItem, (item, leader) => {
      item.className = hueOf(leader);
      describeLeader(item, leader);
    });
    showList(find(".story-feed ol", this), feed, keyOf, (incident) => feedItem(incident, byTime), (item, incident) => {
      item.className = `${hueOf(incident)} is-${incident.kind}`;
      setText(find("bdi", item), incident.player);
      setText(find(".story-words", item), incident.words);
    });
    this.#announce(feed);
  }

  /** @param {Contender[]} leaders */
  #giveHues(leaders) {
    const hues = new Map([...this.#hues].filter(([id]) => leaders.some(({ game }) => game === id)));
    const free = [...leaders.keys()].filter((hue) => ![...hues.values()].includes(hue));
    for (const { game } of leaders) hues.set(game, hues.get(game) ?? free.shift() ?? 0);
    this.#hues = hues;
  }

  /** @param {Incident[]} feed */
  #announce(feed) {
    const since = this.#heardUntil ?? Infinity;
    const news = feed.find(({ kind, at }) => SPOKEN.includes(kind) && Date.parse(at) > since);
    if (news) this.#announcer.say(`${news.player} ${news.words}.`);
    this.#heardUntil = Math.max(this.#heardUntil ?? 0, feed.length ? Date.parse(feed[0].at) : 0);
  }
}

/**
 * An item that stays keeps its element, and so the keyboard's and a screen reader's place.
 * @template T
 * @param {HTMLElement} list
 * @param {T[]} values
 * @param {(value: T) => string} key
 * @param {(value: T) => HTMLElement} make
 * @param {(item: HTMLElement, value: T) => void} update
 */
function showList(list, values, key, make, update) {
  const focused = document.activeElement;
  const before = new Map([...list.querySelectorAll("li")].map((item) => [item.dataset.key, item]));
  const items = values.map((value) => {
    const item = before.get(key(value)) ?? make(value);
    before.delete(key(value));
    item.dataset.key = key(value);
    update(item, value);
    return item;
  });
  for (const item of before.values()) item.remove();
  items.forEach((item, index) => list.children[index] === item || list.insertBefore(item, list.children[index]));
  if (focused instanceof HTMLElement && list.contains(focused)) focused.focus({ preventScroll: true });
}

/** @param {Contender} leader */
function leaderItem(leader) {
  return element(
    "li",
    {},
    element("span", { className: "story-dot" }),
    element("a", { className: "player", href: `/games/${leader.game}/` }, ...playerName(leader)),
    element("b", { className: "number" }),
    element("span", { className: "story-state muted" }),
  );
}

/**
 * @param {HTMLElement} item
 * @param {Contender} leader
 */
function describeLeader(item, { rank, player, score, status, prospects }) {
  setText(find(".story-dot", item), String(rank));
  setText(find("bdi", item), player);
  setText(find("b", item), String(score));
  const outlook = prospects && outlookWords(prospects, false).join("");
  setText(find(".story-state", item), outlook ?? statusWords({ status }));
}

/**
 * @param {Incident} incident
 * @param {boolean} byTime
 */
function feedItem({ game, seq, at, ms }, byTime) {
  const when = byTime ? formatDuration(ms) : TIME_OF_DAY.format(new Date(at));
  const words = [element("bdi"), " ", element("span", { className: "story-words" })];
  return element(
    "li",
    {},
    element("time", { className: "muted number", dateTime: at }, when),
    element("a", { href: `/games/${game}/#${seq}` }, ...words),
  );
}

customElements.define("live-story", LiveStory);
