/**
 * A grid of games: live, all on the page's one socket, or as they once stood.
 *
 * @import { Frame, Outlook, Position } from "../common/protocol.js"
 */
import { element, playerName, setText } from "../common/dom.js";
import { watchGame } from "../common/socket.js";
import { countOf, statusWords } from "../common/words.js";
import { Board } from "../games/board.js";
import { OutlookBar, WINNING_SCORE } from "../games/outlook-bar.js";
import { giveUpTurn, takeTurn } from "../games/turns.js";

/**
 * @typedef {object} Seat Who is playing a game.
 * @property {string} id The game's.
 * @property {string} player
 * @property {boolean} is_bot
 * @property {boolean} is_guest
 * @property {number | null} [rank]
 * @property {Frame} [frame] To show until the socket answers, or for good if it is not live.
 * @property {Outlook} [outlook] If it is not live.
 * @property {boolean} [isLit] Likewise.
 */

export class Tiles {
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  /** @type {Element[]} */
  #order = [];

  /** @param {HTMLElement} list */
  constructor(list, { isLive = true } = {}) {
    this.list = list;
    this.isLive = isLive;
  }

  /**
   * Show these games in this order. A game already shown keeps its tile.
   * @param {Seat[]} seats
   */
  show(seats) {
    for (const [id, tile] of this.#tiles) {
      if (seats.some((seat) => seat.id === id)) continue;
      tile.remove();
      this.#tiles.delete(id);
    }
    this.#order = seats.map((seat, index) => {
      const tile = this.#tiles.get(seat.id) ?? new Tile(seat, this.isLive);
      if (!this.isLive) tile.hold(seat);
      if (!this.#tiles.has(seat.id)) this.list.append(tile.item);
      this.#tiles.set(seat.id, tile);
      setText(tile.rank, seat.rank ? String(seat.rank) : "");
      tile.item.style.order = String(index);
      return tile.item;
    });
    takeTurn(this.#sort);
  }

  /** Keys and screen readers go by the elements' order. Moving one is costly, so each has a frame. */
  #sort = () => {
    const items = [...this.list.children];
    const index = items.findIndex((item, at) => item !== this.#order[at]);
    if (index < 0) return;
    const [occupant, wanted, focused] = [items[index], this.#order[index], document.activeElement];
    // A tile that has dropped goes to its place, so that those who passed it need not move.
    if (items[index + 1] === wanted) items[this.#order.indexOf(occupant)].after(occupant);
    else occupant.before(wanted);
    // Moving an element drops its focus.
    if (focused instanceof HTMLElement && this.list.contains(focused)) {
      focused.focus({ preventScroll: true });
    }
    takeTurn(this.#sort);
  };
}

class Tile {
  rank = element("span", { className: "tile-rank" });
  #score = element("b", { className: "tile-score" });
  #state = element("span", { className: "tile-state small muted" });
  #cards = element("div", { className: "tile-cards" });
  #ring = element("div", { className: "tile-ring" });
  #sealed = element("div", { className: "tile-sealed felt", hidden: true }, this.#ring, "Face down");
  #won = element("div", { className: "tile-won felt", hidden: true }, element("span", { className: "cat" }));
  #board = new Board(this.#cards, { thumbnail: true });
  #outlook = new OutlookBar();
  /** @type {Position | null} */
  #position = null;
  #showCards = () => this.#board.show(this.#position);
  stop = () => {};

  /**
   * @param {Seat} seat
   * @param {boolean} isLive
   */
  constructor(seat, isLive) {
    const name = element("span", { className: "tile-name" }, ...playerName(seat));
    const caption = [this.rank, name, this.#score, this.#state];
    this.link = element(
      "a",
      { className: "tile", href: `/games/${seat.id}/` },
      this.#cards,
      this.#sealed,
      this.#won,
      this.#outlook.element,
      element("div", { className: "tile-caption" }, ...caption),
    );
    this.item = element("li", {}, this.link);
    if (!isLive) return;
    if (seat.frame) this.#draw(seat.frame);
    this.#outlook.follow(seat.id);
    this.stop = watchGame(seat.id, { onFrame: (frame) => this.#draw(frame) });
  }

  /** @param {Seat} seat */
  hold({ id, frame, outlook, isLit = false }) {
    if (!frame) return;
    this.#draw(frame);
    this.#outlook.show(outlook, frame.status !== "playing" && outlook?.seq === frame.seq);
    this.link.href = `/games/${id}/#${frame.seq}`;
    this.link.classList.toggle("is-lit", isLit);
  }

  remove() {
    this.stop();
    giveUpTurn(this.#showCards);
    this.#outlook.follow(null);
    this.#board.destroy();
    this.item.remove();
  }

  /** @param {Frame} frame */
  #draw({ board, score, seq, status, cause }) {
    // A won board is an empty one, and the same for everybody.
    this.#won.hidden = status !== "won";
    this.#cards.hidden = status === "won" || !board;
    this.#sealed.hidden = status === "won" || Boolean(board);
    if (board) {
      // A frame later than the caption: on a busy wall, the two together make a long task.
      this.#position = board;
      takeTurn(this.#showCards);
    } else {
      setText(this.#ring, String(score));
      this.#ring.style.setProperty("--share", String(score / WINNING_SCORE));
    }
    setText(this.#score, `${score}/${WINNING_SCORE}`);
    setText(this.#state, status === "playing" ? countOf(seq, "move") : statusWords({ status, cause }));
  }
}
