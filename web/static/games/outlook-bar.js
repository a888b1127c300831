/**
 * The outlook bar, for beside any board. `board.css` has its look.
 *
 *     const bar = new OutlookBar();
 *     boardElement.after(bar.element);
 *     bar.follow(game.id);
 *
 * @import { Outlook } from "../common/protocol.js"
 */
import { element, setText } from "../common/dom.js";
import { watchGame } from "../common/socket.js";

export const WINNING_SCORE = 52;

/**
 * @param {Pick<Outlook, "win" | "score">} outlook
 * @param {boolean} isOver
 * @returns {[string, string]} The chance, and the rest.
 */
export function outlookWords({ win, score }, isOver) {
  if (isOver) return [win ? "Won" : `Ended on ${score}`, ""];
  // Only what is certain reads as 0 or 100.
  const percent = win % 1 ? Math.min(Math.max(Math.round(win * 100), 1), 99) : win * 100;
  return [`${percent}% to win`, `, heading for ${Math.round(score)}`];
}

/** Gold reaches to the chance to win, and pale gold on to the expected score. */
export class OutlookBar {
  #chance = element("b");
  #rest = element("span", { className: "outlook-rest" });
  #track = element("span", { className: "outlook-track" });
  #stop = () => {};
  element = element(
    "span",
    { className: "outlook is-blank", title: "How the computer would fare from here, without seeing the stock" },
    this.#track,
    element("span", { className: "outlook-words" }, this.#chance, this.#rest),
  );

  /**
   * @param {Outlook | null | undefined} outlook Without one it is blank, and keeps its room.
   * @param {boolean} [isOver]
   */
  show(outlook, isOver = false) {
    this.element.classList.toggle("is-blank", !outlook);
    const [chance, rest] = outlook ? outlookWords(outlook, isOver) : ["", ""];
    setText(this.#chance, chance);
    setText(this.#rest, rest);
    this.#track.style.setProperty("--win", String(outlook?.win ?? 0));
    this.#track.style.setProperty("--score", String((outlook?.score ?? 0) / WINNING_SCORE));
  }

  /** @param {string} reason Why there is none. */
  explain(reason) {
    this.show(null);
    setText(this.#rest, reason);
  }

  /** @param {string | null} game Followed live from now on, in place of any other. Null stops. */
  follow(game) {
    this.#stop();
    this.show(null);
    if (!game) return;
    let endedAt = Infinity;
    this.#stop = watchGame(game, {
      onFrame: ({ seq, status }) => (endedAt = status === "playing" ? Infinity : seq),
      onOutlook: (outlook) => this.show(outlook, outlook?.seq === endedAt),
    });
  }
}
