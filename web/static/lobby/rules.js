/** Each rule's example, on the real table: the move is lit, and a button plays it. */
import { find, pageData } from "../common/dom.js";
import { Board } from "../games/board.js";

const diagrams = pageData("diagrams");

for (const figure of document.querySelectorAll("[data-diagram]")) {
  const { move, before, after } = diagrams[figure.getAttribute("data-diagram") ?? ""];
  const board = new Board(find(".diagram-board", figure));
  const button = find("button", figure);

  /** @param {boolean} isPlayed */
  const show = (isPlayed) => {
    board.show(isPlayed ? after : before);
    board.pointAt(isPlayed ? null : move);
    button.textContent = isPlayed ? "Back" : "Show me";
    button.onclick = () => show(!isPlayed);
  };
  show(false);
}
