/** The HTTP API, as the signed-in visitor. */

/** A refusal by the server, or (`code` "offline") no answer at all. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} detail The cause, for a person.
   */
  constructor(code, detail) {
    super(detail);
    this.code = code;
    this.detail = detail;
  }
}

/** @param {{ code: string }} error May the same request succeed later? */
export const isPassing = (error) => ["offline", "unavailable", "rate_limited"].includes(error.code);

/**
 * @param {"GET" | "POST" | "PATCH" | "DELETE"} method
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<any>} The answer's JSON, or null if it has none. Rejects with an `ApiError`.
 */
export async function api(method, url, body) {
  const headers = {
    Accept: "application/json",
    "Content-Type": "application/json",
    "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "",
  };
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new ApiError("offline", "Manx cannot be reached. Check your connection and try again.");
  });
  if (response.status === 204) return null;

  // A proxy's error page is not JSON.
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new ApiError(
    answer?.code ?? "unavailable",
    answer?.detail ?? "Manx did not answer properly. Try again in a moment.",
  );
}
