/** Keeps the display on for a page that people wait at without touching it. */

// eslint-disable-next-line compat/compat, no-restricted-properties -- Only where the browser has it.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});

// The browser lets go whenever the page is hidden.
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
