/** Reading from the API for a page that can do nothing until it has the answer. */
import { ApiError, api } from "../common/api.js";
import { setText } from "../games/dom.js";

const RETRY_MS = 3000;
const PASSING = ["offline", "unavailable", "rate_limited"];

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Keeps asking through an outage.
 * @param {string} url
 * @param {Element} notice Where to say what is wrong.
 */
export async function fetchPatiently(url, notice) {
  for (;;) {
    try {
      return await api("GET", url);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const willPass = PASSING.includes(error.code);
      setText(notice, willPass ? "Manx cannot be reached. Trying again…" : error.detail);
      if (!willPass) throw error;
      await sleep(RETRY_MS);
    }
  }
}
