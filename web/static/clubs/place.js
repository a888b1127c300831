import { setText } from "../common/dom.js";
import { watchBulletin } from "../common/socket.js";
import { ordinal } from "../common/words.js";

/** The viewer's place in a club's table. It follows that until the daily is `settled`. */
class ClubPlace extends HTMLElement {
  #stop = () => {};

  connectedCallback() {
    if (this.hasAttribute("settled")) return;
    this.#stop = watchBulletin("club_standings", this.getAttribute("club") ?? "", (table) => {
      if (table.tournament !== this.getAttribute("tournament") || !table.me?.rank) return;
      const size = table.spread.reduce((sum, count) => sum + count);
      setText(this, `${ordinal(table.me.rank)} of ${size.toLocaleString("en")} so far`);
    });
  }

  disconnectedCallback() {
    this.#stop();
  }
}

customElements.define("club-place", ClubPlace);
