/** The HTTP API, as the signed-in visitor. */

/** Longer than any search that the server makes a request wait for. */
const PATIENCE_MS = 20_000;

/** An embed may be on a stream, where it must not show what only this visitor may see. */
export const isEmbedded = () => location.pathname.startsWith("/embed/");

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

/** @param {{ retry_after?: number }} refusal A passing one. How long to wait before asking again. */
export const retryMs = ({ retry_after }) => (retry_after || 1) * 1000;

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
  // A network that is cut without a sign would leave the request waiting for minutes.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const request = { method, headers, body: JSON.stringify(body), signal: patience.signal };
  const credentials = isEmbedded() ? "omit" : "same-origin";
  const response = await fetch(url, { ...request, credentials }).catch(() => null);
  clearTimeout(timer);
  if (!response) {
    throw new ApiError("offline", "Manx cannot be reached. Check your connection and try again.");
  }
  if (response.status === 204) return null;
  // The server's own words for this are meant for programs.
  if (response.status === 401) {
    throw new ApiError("unauthenticated", "You are signed out. Sign in, and try again.");
  }

  // A proxy's error page is not JSON.
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  throw new ApiError(
    answer?.code ?? "unavailable",
    answer?.detail ?? "Manx did not answer properly. Try again in a moment.",
  );
}
