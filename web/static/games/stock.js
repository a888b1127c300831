/** A race's face-up stock: in the aside where there is room, and otherwise in a dialog. */
import { byId, element, fromMarkup } from "../common/dom.js";
import { indexArt } from "./card-art.js";
import { spokenCard } from "./cards.js";
import { table } from "./table.js";

/** @type {number | undefined} */
let shown;

/** @param {string} card */
const chip = (card) =>
  element("span", { role: "img", "aria-label": spokenCard(card) }, fromMarkup(indexArt(card)));

table.on("change", () => {
  const upcoming = table.position?.upcoming;
  if (upcoming?.length === shown) return;
  shown = upcoming?.length;
  byId("game-page").classList.toggle("has-upcoming", Boolean(shown));
  for (const list of document.querySelectorAll(".upcoming-cards")) {
    list.replaceChildren(...(upcoming ?? []).map(chip));
  }
});

byId("open-upcoming").onclick = () => byId("upcoming-dialog", HTMLDialogElement).showModal();
