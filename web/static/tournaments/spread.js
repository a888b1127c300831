/** The chart of how many entries have each score. */
import { element, find } from "../common/dom.js";
import { countOf } from "../common/words.js";
import { fieldSize } from "./follower.js";

const WORTH_A_CHART = 5;

/**
 * @param {HTMLElement} figure
 * @param {number[]} spread
 * @param {number | null} ownScore
 */
export function drawSpread(figure, spread, ownScore) {
  const total = fieldSize({ spread });
  const most = Math.max(...spread);
  figure.hidden = total < WORTH_A_CHART || spread[0] === total;
  if (figure.hidden) return;

  let counted = 0;
  const median = spread.findIndex((count) => (counted += count) >= total / 2);
  const bars = find(".bars", figure);
  bars.setAttribute("aria-label", `The middle score is ${median}, and ${spread.at(-1)} of ${total} have won.`);
  bars.replaceChildren(
    ...spread.map((count, score) => {
      const className = score === ownScore ? "own" : count ? "some" : "";
      const bar = element("span", { className, title: `${score}: ${countOf(count, "entrant")}` });
      bar.style.height = `${(100 * count) / most}%`;
      return bar;
    }),
  );
}
