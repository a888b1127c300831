/** @import { Standings } from "./types.js" */
import { find } from "../common/dom.js";
import { Follower } from "./follower.js";
import { Tiles } from "./tiles.js";

const MOST_BOARDS = 16;

/** A tournament's leading boards. The pushed standings choose them and their order. */
class LiveWall extends Follower {
  #tiles = new Tiles(find(".tiles", this));

  /** @param {Standings} standings */
  hear({ results }) {
    const leaders = results.filter(({ rank }) => rank !== null).slice(0, MOST_BOARDS);
    this.#tiles.show(leaders.map((standing) => ({ ...standing, id: standing.game })));
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#tiles.show([]);
  }
}

customElements.define("live-wall", LiveWall);
