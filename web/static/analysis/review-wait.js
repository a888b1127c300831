/** The review page before there is a review: asks for it, and loads again once it is done. */
import { ApiError } from "../common/api.js";
import { find, setText } from "../common/dom.js";
import { reviewOf } from "./review-api.js";

const panel = find("#waiting");

/**
 * @param {string} news
 * @param {boolean} isWaiting
 */
function show(news, isWaiting) {
  setText(find("#news"), news);
  find("progress", panel).hidden = !isWaiting;
  find("form", panel).hidden = isWaiting;
}

if ("ask" in panel.dataset) {
  show("The judge is going through the game…", true);
  try {
    await reviewOf(panel.dataset.game ?? "");
    location.reload();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    show(error.detail, false);
  }
}
