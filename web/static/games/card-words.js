/** Words with their cards drawn small. It needs `board.css`. */
import { element } from "../common/dom.js";
import { cardLabel } from "./cards.js";

/**
 * @param {import("../common/protocol.js").Words} words
 * @returns {(string | HTMLElement)[]}
 */
export function drawn(words) {
  return [words].flat().map((part) => {
    if (typeof part === "string") return part;
    const className = "DH".includes(part.card[1]) ? "card-word is-red" : "card-word";
    return element("span", { className }, cardLabel(part.card));
  });
}
