/**
 * The boards and the standings of one moment.
 *
 * @import { FrameOutlookList, Outlook, RerunMoment, Standing } from "../common/protocol.js"
 */
import { byId, find, setText } from "../common/dom.js";
import { fieldSize } from "../tournaments/follower.js";
import { drawRows } from "../tournaments/rows.js";
import { drawSpread } from "../tournaments/spread.js";
import { Tiles } from "../tournaments/tiles.js";
import { Asking } from "./asking.js";

export class Scene {
  /** @type {RerunMoment | null} */
  shown = null;

  #tiles = new Tiles(byId("boards"), { isLive: false });
  /** @type {Map<string, Outlook>} By game. Each stays until the next has come, so no bar blinks. */
  #outlooks = new Map();
  /** @type {Asking<FrameOutlookList>} */
  #asking = new Asking(
    ({ results }) => this.#setOutlooks(results),
    (error) => error && this.#setOutlooks([]),
  );
  #url;
  #own;
  #isRace;

  /**
   * @param {string} url The rerun's, in the API.
   * @param {{ own: string | null, isRace: boolean }} page
   */
  constructor(url, { own, isRace }) {
    this.#url = url;
    this.#own = own;
    this.#isRace = isRace;
  }

  /** @param {RerunMoment} moment */
  show(moment) {
    this.shown = moment;
    this.#drawTiles();
    this.#drawStandings(moment);
    const frames = moment.boards.map(({ frame }) => `frame=${frame.game}.${frame.seq}`).join("&");
    this.#asking.want(frames && `${this.#url}outlooks/?${frames}`);
  }

  /** @param {FrameOutlookList["results"]} outlooks */
  #setOutlooks(outlooks) {
    this.#outlooks = new Map(outlooks.map(({ game, outlook }) => [game, outlook]));
    this.#drawTiles();
  }

  #drawTiles() {
    if (!this.shown) return;
    const { boards, followed } = this.shown;
    this.#tiles.show(
      boards.map(({ standing, frame }) => {
        const id = standing.game;
        return { ...standing, id, frame, outlook: this.#outlooks.get(id), isLit: id === followed?.game };
      }),
    );
  }

  /** @param {RerunMoment} moment */
  #drawStandings({ results, followed, spread, playing, ms, deal }) {
    const section = byId("standings");
    const isEnd = ms === null && deal === null;
    const ranked = fieldSize({ spread }).toLocaleString("en");
    setText(byId("standings-heading"), isEnd ? "Final standings" : "Standings");
    setText(byId("field"), isEnd ? `${ranked} ranked` : `${playing.toLocaleString("en")} of ${ranked} still playing`);

    /** @type {(Standing | null)[]} */
    let rows = results;
    if (followed && !results.some(({ game }) => game === followed.game)) {
      const isAhead = (followed.rank ?? Infinity) < (results[0]?.rank ?? Infinity);
      rows = isAhead ? [followed, null, ...results] : [...results, null, followed];
    }
    const body = find("tbody", section);
    find("table", section).hidden = !rows.length;
    const columns = { isRace: this.#isRace, removeUrl: null, barred: [] };
    drawRows(body, rows, { ...columns, ownGame: this.#own ?? undefined });
    rows.forEach((row, index) => row && row.game === followed?.game && body.children[index].classList.add("me"));
    drawSpread(find(".score-spread", section), spread, followed?.rank ? followed.score : null);
  }
}
