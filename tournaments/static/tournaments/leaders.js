/**
 * Standings as they change. The socket brings the leaders. Only what it cannot bring (a later
 * page, a search, or one's own row far down) is asked for, and then only after a push.
 *
 * @import { Standing, Standings } from "./types.js"
 */
import { api } from "../common/api.js";
import { find } from "../common/dom.js";
import { Follower } from "./follower.js";
import { drawRows } from "./rows.js";

const PUSHED = 50;
const LEADERS_SHOWN = 5;
const ASK_AT_MOST_EVERY_MS = 10_000;

/** The first few, and the viewer's own row. */
export class Leaders extends Follower {
  /** @type {Standings | null} */
  pushed = null;
  /** @type {Standing | null | undefined} Undefined until it is known whether they have entered. */
  me = this.getAttribute("viewer") ? undefined : null;

  #askedAt = -Infinity;
  #timer = 0;
  #asks = 0;

  disconnectedCallback() {
    super.disconnectedCallback();
    clearTimeout(this.#timer);
  }

  /** @param {Standings} standings */
  hear(standings) {
    const isRepeat = JSON.stringify(standings) === JSON.stringify(this.pushed);
    this.pushed = standings;
    const own = standings.results.find(({ player }) => player === this.getAttribute("viewer"));
    if (own || !this.hasMore()) this.me = own ?? null;
    this.draw();
    if (isRepeat || (!this.isBrowsing() && (own || this.me === null))) return;

    clearTimeout(this.#timer);
    const wait = this.#askedAt + ASK_AT_MOST_EVERY_MS - performance.now();
    this.#timer = setTimeout(() => this.ask().catch(() => {}), wait);
  }

  /** Are there entries that the push left out? */
  hasMore() {
    if (!this.pushed) return false;
    const { results, entrants } = this.pushed;
    return results.length >= PUSHED && entrants > results.length;
  }

  isBrowsing() {
    return false;
  }

  /**
   * @param {Record<string, string>} query
   * @returns {Promise<{ results: Standing[], next: string | null } | null>} Null if overtaken.
   */
  async fetchPage(query) {
    const ask = ++this.#asks;
    this.#askedAt = performance.now();
    // `head` keeps a cached answer from outliving a ruling.
    const parameters = new URLSearchParams({ ...query, head: String(this.pushed?.head) });
    const path = `/api/tournaments/${this.getAttribute("tournament")}/standings/`;
    const page = await api("GET", `${path}?${parameters}`);
    if (ask !== this.#asks) return null;
    this.me = page.me;
    return page;
  }

  async ask() {
    if (await this.fetchPage({})) this.draw();
  }

  draw() {
    const rows = this.pushed?.results.slice(0, LEADERS_SHOWN) ?? [];
    this.drawTable(rows);
    find(".nobody", this).hidden = rows.length > 0;
  }

  /** @param {Standing[]} rows The viewer's own is added, before or after, if it is not among them. */
  drawTable(rows) {
    const { me } = this;
    /** @type {(Standing | null)[]} */
    let shown = rows;
    if (me && rows.length && !rows.some(({ game }) => game === me.game)) {
      const isAhead = (me.rank ?? Infinity) < (rows[0].rank ?? Infinity);
      shown = isAhead ? [me, null, ...rows] : [...rows, null, me];
    }
    find("table", this).hidden = !rows.length;
    drawRows(find("tbody", this), shown, {
      viewer: this.getAttribute("viewer"),
      isRace: this.getAttribute("format") === "race",
      removeUrl: this.getAttribute("remove-url"),
    });
  }
}

customElements.define("live-leaders", Leaders);
