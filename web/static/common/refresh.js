/**
 * Bringing a page up to date without reloading it.
 *
 * A template marks a part with an `id` and `data-version`. The part is replaced only when the
 * server gives it another version, so the rest keeps its focus, its scroll and what was typed.
 */
import { setServerTime } from "./clock.js";

const RETRY_MS = 3000;
const STAGGER_MS_EACH = 20;
const LONGEST_STAGGER_MS = 30_000;

let queue = Promise.resolve();
let isWaiting = false;

/**
 * A random wait, so that a crowd which hears the same news does not all ask at once.
 * @param {number} crowd
 */
export function stagger(crowd) {
  return Math.random() * Math.min(crowd * STAGGER_MS_EACH, LONGEST_STAGGER_MS);
}

/** @param {{ crowd?: number }} [options] About how many others have the same reason to. */
export function refresh({ crowd = 0 } = {}) {
  if (isWaiting) return;
  isWaiting = true;
  // One at a time: an old answer must not replace a newer one.
  queue = queue.then(async () => {
    await new Promise((resolve) => setTimeout(resolve, stagger(crowd)));
    isWaiting = false;
    await replaceChangedParts().catch(() => setTimeout(refresh, RETRY_MS));
  });
}

/** For a page that may go stale unseen: timers sleep with the device, and other tabs act. */
export function refreshOnReturn() {
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}

async function replaceChangedParts() {
  const response = await fetch(location.href, { cache: "no-store" });
  if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");

  const time = page.querySelector('meta[name="server-time"]')?.getAttribute("content");
  if (time) setServerTime(time);
  for (const fresh of page.querySelectorAll("[data-version]")) {
    const shown = document.getElementById(fresh.id);
    if (!shown || shown.dataset.version === fresh.getAttribute("data-version")) continue;
    const hadFocus = shown.contains(document.activeElement);
    shown.replaceWith(fresh);
    if (hadFocus) fresh.querySelector("a")?.focus({ preventScroll: true });
  }
}
