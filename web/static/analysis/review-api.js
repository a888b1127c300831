/**
 * Asking for a game's review, and waiting for it.
 *
 * @import { Review } from "../common/protocol.js"
 */
import { ApiError, api, isPassing } from "../common/api.js";

const FIRST_POLL_MS = 200;
const SLOWEST_POLL_MS = 3000;
/** Most reviews are done within this. After it, the server is busy and is asked less often. */
const USUAL_MS = 2000;

/**
 * It waits out a queue and a lost connection. It rejects with an `ApiError`: `sealed`, `not_open`,
 * `failed`, or `not_found` for a signed-out visitor, who can read a review but not ask for one.
 * @param {string} gameId
 * @returns {Promise<Review>}
 */
export async function reviewOf(gameId) {
  const start = performance.now();
  /** @type {"GET" | "POST"} */
  let method = "POST";
  for (let pause = FIRST_POLL_MS; ; ) {
    try {
      /** @type {Review} */
      const review = await api(method, `/api/games/${gameId}/review/`);
      if (review.status === "done") return review;
      if (review.status === "failed") throw new ApiError("failed", "The review did not finish. Ask for it again.");
      method = "GET";
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === "unauthenticated" && method === "POST") method = "GET";
      else if (isPassing(error)) pause = SLOWEST_POLL_MS;
      else throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (performance.now() - start > USUAL_MS) pause = Math.min(1.5 * pause, SLOWEST_POLL_MS);
  }
}
