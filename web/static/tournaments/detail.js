/**
 * The tournament page's standings: all of them, paged and searchable, with the spread of scores.
 *
 * @import { Standings, StandingsPage } from "../common/protocol.js"
 */
import { ApiError } from "../common/api.js";
import "../common/copy.js";
import { find } from "../common/dom.js";
import "../common/outage.js";
import { refresh, refreshOnReturn } from "../common/refresh.js";
import { countOf } from "../common/words.js";
import { fieldSize } from "./follower.js";
import { Leaders } from "./leaders.js";
import "./measuring.js";
import { drawSpread } from "./spread.js";

const TYPING_PAUSE_MS = 250;
const WORTH_SEARCHING = 10;

class LiveStandings extends Leaders {
  #search = /** @type {HTMLInputElement} */ (find("[type=search]", this));
  #previous = /** @type {HTMLButtonElement} */ (find("[name=previous]", this));
  #next = /** @type {HTMLButtonElement} */ (find("[name=next]", this));
  #note = find(".standings-note", this);

  /** @type {string[]} The cursor of each page after the first, up to the one shown. */
  #trail = [];
  /** @type {StandingsPage | null} Shown in place of the push. */
  #page = null;
  #typing = 0;
  /** @type {string | undefined} As the rest of the page has it. */
  #ownStatus;

  connectedCallback() {
    const { me, ...served } = JSON.parse(find("script", this).textContent);
    this.pushed = served;
    this.remember({ me, spread: served.spread });
    this.#ownStatus = me?.status;
    this.draw();
    super.connectedCallback();

    this.#search.oninput = () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.#turn(async () => []), TYPING_PAUSE_MS);
    };
    this.#previous.onclick = () => this.#turn(async () => this.#trail.slice(0, -1));
    this.#next.onclick = () =>
      this.#turn(async () => {
        // The first page is pushed, and a push has no cursor.
        const next = (this.#page ?? (await this.fetchPage({})))?.next;
        const cursor = next && new URL(next).searchParams.get("cursor");
        return cursor ? [...this.#trail, cursor] : this.#trail;
      });
  }

  /**
   * @param {Standings} standings
   * @param {Standings | null} before
   */
  hear(standings, before) {
    super.hear(standings, before);
    if (this.#isBrowsing) this.askSoon(() => this.ask());
    // A ruling can change the podium.
    if (standings.final && standings.head !== before?.head) refresh({ crowd: standings.entrants });
  }

  get #isBrowsing() {
    return this.#trail.length > 0 || this.#search.value.trim() !== "";
  }

  async ask() {
    const page = await this.fetchPage({ search: this.#search.value, cursor: this.#trail.at(-1) ?? "" });
    if (!page) return;
    this.remember(page);
    this.#page = this.#isBrowsing ? page : null;
    this.draw();
  }

  /** @param {() => Promise<string[]>} findTrail */
  async #turn(findTrail) {
    const trail = this.#trail;
    try {
      this.#trail = await findTrail();
      await this.ask();
      if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.#trail = trail;
      this.#note.textContent = error.detail;
    }
  }

  draw() {
    if (!this.pushed) return;
    const { spread } = this.pushed;
    const entrants = fieldSize(this.pushed);
    const { results } = this.#page ?? this.pushed;
    this.drawTable(results);
    if (this.me?.status !== this.#ownStatus) refresh();
    this.#ownStatus = this.me?.status;
    drawSpread(find(".score-spread", this), spread, this.me?.rank ? this.me.score : null);

    find(".entrants", this).textContent = entrants ? countOf(entrants, "entrant") : "";
    find(".empty", this).hidden = this.pushed.results.length > 0;
    this.#search.hidden = entrants < WORTH_SEARCHING && !this.#isBrowsing;
    this.#previous.disabled = !this.#trail.length;
    this.#next.disabled = this.#page ? !this.#page.next : !this.hasMore;
    find(".pager", this).hidden = this.#previous.disabled && this.#next.disabled;

    let note = "";
    if (this.#page && !results.length) note = "No entrant has that name. Try a part of it.";
    else if (results.some((it) => it.decided_by)) note = "Between equal scores, the marked figure decides.";
    if (this.#note.textContent !== note) this.#note.textContent = note;
  }
}

refreshOnReturn();
customElements.define("live-standings", LiveStandings);
