/** Reading from the API through an outage. */
import { ApiError, api, isPassing } from "../common/api.js";
import { setText } from "../common/dom.js";

const RETRY_MS = 3000;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * For a page that can do nothing until it has the answer.
 * @param {string} url
 * @param {Element} notice Where to say what is wrong.
 */
export async function fetchPatiently(url, notice) {
  for (;;) {
    try {
      return await api("GET", url);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const willPass = isPassing(error);
      setText(notice, willPass ? "Manx cannot be reached. Trying again…" : error.detail);
      if (!willPass) throw error;
      await sleep(RETRY_MS);
    }
  }
}
