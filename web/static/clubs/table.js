/** @import { Bulletins, StandingsPage } from "../common/protocol.js" */
import { element, find } from "../common/dom.js";
import { refresh } from "../common/refresh.js";
import { watchBulletin } from "../common/socket.js";
import { drawRows, withOwnRow } from "../tournaments/rows.js";

const BRIEF_ROWS = 5;

/** A club's table on a daily, from the data inside it. With `live`, it follows today's and the next `event`. */
class ClubTable extends HTMLElement {
  #stop = () => {};

  connectedCallback() {
    /** @type {StandingsPage} */
    const served = JSON.parse(find("script", this).textContent);
    this.draw(served);
    if (!this.hasAttribute("live")) return;
    this.#stop = watchBulletin(
      "club_standings",
      this.getAttribute("club") ?? "",
      (table) => {
        const isSameDaily = table.tournament === served.tournament;
        if (isSameDaily) this.draw(table);
        if (this.#isNews(table.event) || !isSameDaily) refresh({ crowd: served.entrants });
      },
      () => this.shut(),
    );
  }

  disconnectedCallback() {
    this.#stop();
  }

  /** @param {Bulletins["club_standings"]["event"]} event */
  #isNews(event) {
    const known = this.getAttribute("event");
    this.setAttribute("event", event ? `${event.id} ${event.is_on} ${event.awaits_host}` : "");
    return known !== this.getAttribute("event");
  }

  shut() {
    this.#stop();
    const why = "This club is for its members only, and you are not one now.";
    this.replaceChildren(element("p", { className: "notice", role: "status" }, why));
  }

  /** @param {StandingsPage} table */
  draw({ tournament, results, me, next }) {
    const rows = this.hasAttribute("brief") ? results.slice(0, BRIEF_ROWS) : results;
    find("table", this).hidden = !rows.length;
    find(".nobody", this).hidden = rows.length > 0;
    const columns = { ownGame: me?.game, isRace: false, removeUrl: null, barred: [] };
    drawRows(find("tbody", this), withOwnRow(rows, me), columns);

    const further = this.querySelector("p.further");
    further?.toggleAttribute("hidden", !next);
    further?.firstElementChild?.setAttribute("href", `?daily=${tournament}&cursor=${next}`);
  }
}

customElements.define("club-table", ClubTable);
