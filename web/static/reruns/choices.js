/**
 * The positions that the field dealt on, and how each group of games ended.
 *
 * @import { Choice, Choices, Fortunes } from "../common/protocol.js"
 */
import { element, find, playerName, setText } from "../common/dom.js";
import { countOf } from "../common/words.js";
import { Board } from "../games/board.js";
import { OutlookBar } from "../games/outlook-bar.js";

const BANDS = ["0 to 12", "13 to 25", "26 to 38", "39 to 51", "52"];

/** @type {(part: number, whole: number) => string} */
function share(part, whole) {
  const percent = (100 * part) / whole;
  if (percent > 99 && percent < 100) return "over 99%";
  return percent > 0 && percent < 1 ? "under 1%" : `${Math.round(percent)}%`;
}

/** @param {Fortunes} fortunes */
const fortuneWords = ({ games, wins, mean_score }) =>
  games === 1 ? `Ended on ${mean_score}` : `Average ${mean_score.toFixed(1)}, ${wins ? share(wins, games) : "none"} won`;

export class ChoiceList {
  /** @type {Card[]} */
  #cards = [];
  #list;
  #summary;

  /** @param {HTMLElement} section */
  constructor(section) {
    this.#list = find(".tiles", section);
    this.#summary = find("#choices-summary", section);
  }

  /**
   * @param {Choices} choices
   * @param {string} whose For the followed game's group: "Yours", or a name. Empty if there is none.
   */
  show({ results, followed, field, positions, deal }, whose) {
    const isListed = results.some(({ place }) => place === followed?.place);
    const shown = followed && !isListed ? [followed, ...results] : results;
    for (const card of this.#cards.splice(shown.length)) card.remove();
    shown.forEach((choice, index) => {
      this.#cards[index] ??= new Card(this.#list);
      this.#cards[index].show(choice, field?.games ?? 0, choice.place === followed?.place ? whose : "");
    });
    const made = field && `${countOf(field.games, "player")} made deal ${deal}, on ${countOf(positions, "position")}.`;
    const missing = whose && !followed ? ` ${whose} is not among them.` : "";
    setText(this.#summary, field ? `${made} ${fortuneWords(field)}.${missing}` : `Nobody made deal ${deal}.`);
  }
}

class Card {
  #cards = element("div", { className: "tile-cards" });
  #board = new Board(this.#cards, { thumbnail: true });
  #outlook = new OutlookBar();
  #caption = element("div", { className: "choice-caption" });
  #link = element("a", { className: "tile" }, this.#cards, this.#outlook.element, this.#caption);
  #item = element("li", {}, this.#link);

  /** @param {HTMLElement} list */
  constructor(list) {
    list.append(this.#item);
  }

  /**
   * @param {Choice} choice
   * @param {number} dealers
   * @param {string} whose
   */
  show(choice, dealers, whose) {
    const { games, bands, best, others, frame, layouts, outlook } = choice;
    this.#board.show(frame?.board ?? null, { animate: false });
    this.#outlook.show(outlook);
    this.#link.href = `/games/${best.game}/${frame ? `#${frame.seq}` : ""}`;
    this.#link.classList.toggle("is-lit", Boolean(whose));
    const count = element("b", {}, countOf(games, "player"));
    const orders = layouts > 1 ? `, in ${layouts} orders` : "";
    const names = [best, ...others].flatMap((each) => [", ", ...playerName(each)]).slice(1);
    this.#caption.replaceChildren(
      element("span", {}, count, element("span", { className: "muted" }, ` ${share(games, dealers)}${orders}`)),
      bandBar(bands),
      element("span", {}, fortuneWords(choice)),
      element("span", { className: "muted" }, games > others.length + 1 && "Best: ", ...names),
      whose && element("bdi", { className: "badge gold" }, whose),
    );
  }

  remove() {
    this.#board.destroy();
    this.#item.remove();
  }
}

/** @param {number[]} bands */
function bandBar(bands) {
  const told = bands.flatMap((count, band) => (count ? `${count} ended on ${BANDS[band]}` : [])).join(", ");
  const bar = element("span", { className: "choice-bands", role: "img", "aria-label": told, title: told });
  bands.forEach((count, band) => {
    if (!count) return;
    const part = bar.appendChild(element("span"));
    part.dataset.band = `${band}`;
    part.style.flexGrow = `${count}`;
  });
  return bar;
}
