/** @import { Standing } from "../common/protocol.js" */
import { find } from "../common/dom.js";
import { Follower } from "./follower.js";
import { Tiles } from "./tiles.js";

const MOST_BOARDS = 16;
const MOST_LARGE_BOARDS = 8;

/** @param {Standing} standing */
const isLive = ({ status, rank }) => status === "playing" && rank !== null;

/** A tournament's boards, leaders first. When not all fit, games in play get the places. */
class LiveWall extends Follower {
  #tiles = new Tiles(find(".tiles", this));
  /** @type {Standing[]} The best games in play, for when the pushed leaders have finished. */
  #chasers = [];

  hear() {
    this.#draw();
    const live = this.pushed?.results.filter(isLive) ?? [];
    if (!this.hasMore || this.pushed?.final || live.length >= MOST_BOARDS) return;
    this.askSoon(async () => {
      this.#chasers = (await this.fetchPage({ playing: "true" }))?.results ?? [];
      if (this.isConnected) this.#draw();
    });
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#tiles.show([]);
  }

  #draw() {
    const leaders = this.pushed?.results.filter(({ rank }) => rank !== null) ?? [];
    const chasers = this.#chasers.filter(({ game }) => !leaders.some((it) => it.game === game));
    const field = [...leaders, ...chasers];
    const chosen = field.toSorted((a, b) => +isLive(b) - +isLive(a)).slice(0, MOST_BOARDS);
    this.classList.toggle("is-crowded", chosen.length > MOST_LARGE_BOARDS);
    this.#tiles.show(field.filter((it) => chosen.includes(it)).map((it) => ({ ...it, id: it.game })));
  }
}

customElements.define("live-wall", LiveWall);
