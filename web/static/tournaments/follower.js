/** @import { Standings, StandingsPage } from "../common/protocol.js" */
import { api } from "../common/api.js";
import { refresh, stagger } from "../common/refresh.js";
import { watchTournament } from "../common/socket.js";
import "../common/time.js";

const STAGES = ["upcoming", "open", "closing", "final", "cancelled"];
const PUSHED = 50;
const ASK_AT_MOST_EVERY_MS = 10_000;

/** @param {Pick<Standings, "spread">} standings How many entries have a rank. */
export const fieldSize = ({ spread }) => spread.reduce((sum, count) => sum + count, 0);

/**
 * An element that hears a tournament's standings for as long as it is in the page. When they show
 * that the tournament has moved on from what its attributes say, the page is brought up to date.
 */
export class Follower extends HTMLElement {
  /** @type {Standings | null} */
  pushed = null;

  #stop = () => {};
  #askedAt = -Infinity;
  #asks = 0;
  #timer = 0;

  connectedCallback() {
    this.#stop = watchTournament(this.getAttribute("tournament") ?? "", (standings) => {
      const stage = STAGES.indexOf(this.getAttribute("status") ?? "");
      const hasNewRound = standings.next_round && !this.getAttribute("next-round");
      const isCountingDown = this.hasAttribute("awaits-host") && !standings.awaits_host;
      const before = this.pushed;
      this.pushed = standings;
      if (STAGES.indexOf(standings.status) > stage || hasNewRound || isCountingDown) {
        this.setAttribute("status", standings.status);
        this.removeAttribute("awaits-host");
        refresh({ crowd: this.crowd });
      }
      this.hear(standings, before);
    });
  }

  disconnectedCallback() {
    this.#stop();
    clearTimeout(this.#timer);
  }

  /**
   * @param {Standings} _standings
   * @param {Standings | null} _before
   */
  hear(_standings, _before) {}

  /** About how many pages hear the same news. */
  get crowd() {
    return this.pushed?.entrants ?? 0;
  }

  /** Are there entries that the push left out? */
  get hasMore() {
    const count = this.pushed?.results.length ?? 0;
    return count >= PUSHED && (this.pushed?.entrants ?? 0) > count;
  }

  /**
   * For what the socket does not bring.
   * @param {Record<string, string>} query
   * @returns {Promise<StandingsPage | null>} Null if a later request has overtaken it.
   */
  async fetchPage(query) {
    const ask = ++this.#asks;
    this.#askedAt = performance.now();
    // `head` keeps a cached answer from outliving a ruling.
    const parameters = new URLSearchParams({ ...query, head: String(this.pushed?.head) });
    const path = `/api/tournaments/${this.getAttribute("tournament")}/standings/`;
    const page = await api("GET", `${path}?${parameters}`);
    return ask === this.#asks && this.isConnected ? page : null;
  }

  /**
   * Follow up a push with a request: not too often, and not in the same instant as everyone else.
   * @param {() => Promise<void>} ask If it fails, what is shown stays until the next push.
   */
  askSoon(ask) {
    if (this.#timer) return;
    const isFirst = this.#asks === 0;
    const rest = this.#askedAt + ASK_AT_MOST_EVERY_MS - performance.now();
    const wait = isFirst ? 0 : Math.max(rest, stagger(this.pushed?.entrants ?? 0));
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      ask().catch(() => {});
    }, wait);
  }
}
