/**
 * Bringing a page up to date without reloading it.
 *
 * A template marks a part with an `id` and `data-version`. The part is replaced only when the
 * server gives it another version, so the rest keeps its focus, its scroll and what was typed.
 */
import { setServerTime } from "./clock.js";

const RETRY_MS = 3000;

let queue = Promise.resolve();
let isWaiting = false;

export function refresh() {
  if (isWaiting) return;
  isWaiting = true;
  // One at a time: an old answer must not replace a newer one.
  queue = queue.then(async () => {
    isWaiting = false;
    await replaceChangedParts().catch(() => setTimeout(refresh, RETRY_MS));
  });
}

async function replaceChangedParts() {
  const response = await fetch(location.href, { cache: "no-store" });
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");

  const time = page.querySelector('meta[name="server-time"]')?.getAttribute("content");
  if (time) setServerTime(time);
  for (const fresh of page.querySelectorAll("[data-version]")) {
    const shown = document.getElementById(fresh.id);
    if (shown && shown.dataset.version !== fresh.getAttribute("data-version")) {
      shown.replaceWith(fresh);
    }
  }
}
