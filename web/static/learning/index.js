/** Marks the lessons that are done, and the one to take next. */
import { find } from "../common/dom.js";
import { isDone } from "./progress.js";

const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-lesson]")]);

function show() {
  const left = rows.filter((row) => !isDone(row.dataset.lesson ?? ""));
  for (const row of rows) {
    find(".if-done", row).hidden = left.includes(row);
    find(".if-next", row).hidden = row !== left[0];
  }
}

show();
// Back from a lesson, or beside one in another tab.
addEventListener("pageshow", show);
addEventListener("storage", show);
