/** @import { Standing, Standings, StandingsPage } from "../common/protocol.js" */
import { find } from "../common/dom.js";
import { refresh } from "../common/refresh.js";
import { fieldSize, Follower } from "./follower.js";
import { OwnRow } from "./own-row.js";
import { drawRows, withOwnRow } from "./rows.js";

const LEADERS_SHOWN = 5;

/** @param {Standings} standings */
const countUnranked = (standings) => standings.entrants - fieldSize(standings);

/** The first few of a tournament's standings, and the viewer's own row. */
export class Leaders extends Follower {
  /** @type {OwnRow | null | undefined} Undefined while they have a row that is not known. */
  #own = this.getAttribute("own-game") ? undefined : null;
  #rulings = "";

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#own?.stop();
  }

  /** The viewer's row, if they have one. */
  get me() {
    return this.#amongLeaders ?? (this.pushed && this.#own?.within(this.pushed.spread)) ?? null;
  }

  get #amongLeaders() {
    const ownGame = this.getAttribute("own-game");
    // They may enter on another device while this page is open. Only an account's name is unique.
    return this.pushed?.results.find(({ game, player, is_guest }) =>
      ownGame ? game === ownGame : !is_guest && player === this.getAttribute("viewer"),
    );
  }

  /**
   * @param {Standings} standings
   * @param {Standings | null} before
   */
  hear(standings, before) {
    const me = this.#amongLeaders ?? null;
    const isRankedAfresh =
      before &&
      standings.head !== before.head &&
      (standings.final || countUnranked(standings) !== countUnranked(before));
    if (me || !this.hasMore) this.remember({ me, spread: standings.spread });
    else if (this.#own === undefined || (this.#own && isRankedAfresh)) this.askSoon(() => this.ask());
    this.draw();
  }

  async ask() {
    const page = await this.fetchPage({});
    if (!page) return;
    this.remember(page);
    this.draw();
  }

  /** @param {Pick<StandingsPage, "me" | "spread">} page */
  remember({ me, spread }) {
    // The page's own words about their entry must not contradict a ruling.
    const rulings = [me?.disqualified, me?.unrated].join("");
    if (rulings !== this.#rulings) refresh();
    this.#rulings = rulings;

    const earlier = this.#own;
    // The new one first, so that the socket goes on watching the game.
    this.#own = me && (this.hasMore ? new OwnRow(me, spread, () => this.draw()) : undefined);
    earlier?.stop();
  }

  draw() {
    const rows = this.pushed?.results.slice(0, Number(this.getAttribute("rows") ?? LEADERS_SHOWN)) ?? [];
    this.drawTable(rows);
    find(".nobody", this).hidden = rows.length > 0;
  }

  /** @param {Standing[]} rows */
  drawTable(rows) {
    const { me } = this;
    find("table", this).hidden = !rows.length;
    drawRows(find("tbody", this), withOwnRow(rows, me), {
      ownGame: me?.game,
      isRace: this.getAttribute("format") === "race",
      removeUrl: this.getAttribute("remove-url"),
      barred: this.getAttribute("barred")?.split(" ") ?? [],
    });
  }
}

customElements.define("live-leaders", Leaders);
