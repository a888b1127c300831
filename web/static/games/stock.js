/** A race's face-up stock: in the aside where there is room, and otherwise in a dialog. */
import { byId } from "../common/dom.js";
import { chip } from "./card-words.js";
import { table } from "./table.js";

/** @type {number | undefined} */
let shown;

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
