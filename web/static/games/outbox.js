/**
 * The player's moves that the server has not yet confirmed.
 *
 * Each shows at once. One is in flight and the rest wait, also through a lost connection or a
 * reload. Every move names its `seq`, so sending it twice is safe, and it can never land on a
 * position other than the one it was made in.
 *
 * @import { Frame, Move, Position, Refusal, UndoPolicy } from "../common/protocol.js"
 * @import { Forecast } from "./forecast.js"
 * @import { History } from "./history.js"
 */
import { isPassing } from "../common/api.js";
import { RETRY_MS, send } from "../common/socket.js";
import { RUNS } from "./cards.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Prospect Where the game stands, or is expected to.
 * @property {Position} position
 * @property {Move[]} legal
 * @property {() => Prospect | undefined} past What an undo restores, if that is known.
 */

export class Outbox {
  /** @type {Move[]} The first has the `seq` after the head's. */
  moves = [];
  /** @type {Prospect | null} After all of `moves`. Null while the cards are sealed. */
  prospect = null;

  /** @type {string | null} Text that looks illegal, for the server to explain. */
  #question = null;
  /** @type {{ seq: number, isQuestion: boolean } | null} */
  #inFlight = null;
  #history;
  #forecast;
  #undo;
  #onRefusal;
  #key;

  /**
   * @param {History} history
   * @param {Forecast} forecast
   * @param {UndoPolicy} undo
   * @param {(refusal: Refusal, takenBack: number) => void} onRefusal
   */
  constructor(history, forecast, undo, onRefusal) {
    this.#history = history;
    this.#forecast = forecast;
    this.#undo = undo;
    this.#onRefusal = onRefusal;
    this.#key = `manx.unsent.${history.head.game}`;
    this.reckon();
  }

  /** Take up the moves that an earlier visit left unsent, if the game has not gone another way. */
  restore() {
    /** @type {{ after: number, moves: Move[] } | null} */
    const kept = recall(this.#key);
    if (!kept) return;
    const { seq, move, status } = this.#history.head;
    const arrived = seq - kept.after;
    const fits = status === "playing" && (!arrived || (arrived === 1 && move === kept.moves[0]));
    this.#keep(fits ? kept.moves.slice(arrived) : []);
  }

  /** @param {Move} move */
  add(move) {
    this.#question = null;
    this.#keep([...this.moves, move]);
  }

  /** @param {string} text Sent once no move is waiting, unless another is made first. */
  ask(text) {
    this.#question = text;
    this.#flush();
  }

  /** The head has changed: it confirms the first move, or shows that something else came first. */
  onFrame() {
    const { seq, move, status } = this.#history.head;
    if (this.#inFlight && this.#inFlight.seq <= seq) this.#inFlight = null;
    if (!this.moves.length) return this.reckon();

    const rest = this.moves.slice(move === this.moves[0] ? 1 : 0);
    if (rest.length < this.moves.length && (status === "playing" || !rest.length))
      return this.#keep(rest);
    this.#keep([]);
    const detail =
      status === "playing" ? "This game has moved on in another window." : "The game has ended.";
    this.#onRefusal({ code: "stale", detail }, rest.length);
  }

  /** @param {Refusal} refusal */
  onRefusal(refusal) {
    const flight = this.#inFlight;
    if (!flight || refusal.seq !== flight.seq) return;
    if (isPassing(refusal) && !flight.isQuestion) {
      setTimeout(() => flight === this.#inFlight && this.resend(), RETRY_MS);
      return;
    }
    this.#inFlight = null;
    const takenBack = flight.isQuestion ? 0 : this.moves.length;
    this.#keep(this.moves.slice(takenBack));
    this.#onRefusal(refusal, takenBack);
  }

  /** What was in flight may be lost. */
  resend() {
    this.#inFlight = this.#question = null;
    this.#flush();
  }

  /** Work out the prospect afresh, from what is now known. */
  reckon() {
    const confirmed = this.#prospectOf(this.#history.head);
    this.prospect = confirmed
      ? this.moves.reduce((from, move) => this.#after(from, move), confirmed)
      : null;
    this.#flush();
  }

  /** @param {Move[]} moves */
  #keep(moves) {
    this.moves = moves;
    remember(this.#key, moves.length ? { after: this.#history.head.seq, moves } : null);
    this.reckon();
  }

  #flush() {
    const move = this.moves[0] ?? this.#question;
    if (this.#inFlight || move === null) return;
    const { game, seq } = this.#history.head;
    if (!send({ type: "move", game, seq: seq + 1, move })) return;
    this.#inFlight = { seq: seq + 1, isQuestion: !this.moves.length };
    if (!this.moves.length) this.#question = null;
  }

  /**
   * @param {Frame | undefined} frame
   * @returns {Prospect | undefined}
   */
  #prospectOf(frame) {
    if (!frame?.board) return undefined;
    const past = () => this.#prospectOf(this.#history.pastOf(frame));
    return { position: frame.board, legal: frame.legal ?? [], past };
  }

  /**
   * @param {Prospect} from
   * @param {Move} move
   * @returns {Prospect}
   */
  #after(from, move) {
    const unknown = { position: from.position, legal: [], past: () => undefined };
    if (!from.legal.includes(move)) return unknown;
    if (move === "undo") return from.past() ?? unknown;
    const position = this.#forecast.after(from.position, move);
    const canUndo =
      position.runs < RUNS && (move === "deal" ? this.#undo === "free" : this.#undo !== "off");
    return {
      position,
      legal: [...this.#forecast.legal(position), ...(canUndo ? ["undo"] : [])],
      past: () => from,
    };
  }
}
