/** The server's time. The device's clock may be wrong, or be changed in mid-game. */

const SAMPLES_KEPT = 6;
/** The device's two clocks never drift this far apart between two readings. */
const LEAP_MS = 1000;

/** @type {number[]} Server time less `performance.now()`, as lately measured. */
let offsets = [];
let skew = Date.now() - performance.now();
let isGuess = false;

/**
 * @param {string} time What the server's clock said, in ISO 8601.
 * @param {number} [heardAt] When that arrived, by `performance.now()`.
 */
export function setServerTime(time, heardAt = performance.now()) {
  const earlier = hasSlept() ? [] : offsets;
  offsets = [Date.parse(time) - heardAt, ...earlier].slice(0, SAMPLES_KEPT);
  isGuess = false;
}

/**
 * Has the device slept since the server last told the time? Sleep stops `performance.now()` but
 * not `Date`. Setting the device's clock forward looks the same, so only the server can be sure.
 */
export function hasSlept() {
  const leap = Date.now() - performance.now() - skew;
  skew += leap;
  if (leap > LEAP_MS) {
    offsets = offsets.map((offset) => offset + leap);
    isGuess = true;
  }
  return isGuess;
}

/** Milliseconds since the epoch. */
export function serverNow() {
  hasSlept();
  // Each sample is behind by the time it took to arrive, so the greatest is the best.
  return performance.now() + Math.max(...offsets);
}

/**
 * Milliseconds until `time`; negative once it has passed.
 * @param {string} time
 */
export function msUntil(time) {
  return Date.parse(time) - serverNow();
}

/**
 * `4:07`, or `1:04:07`. Never negative.
 * @param {number} ms
 */
export function formatDuration(ms) {
  const total = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(total % 60)}`;
}

/**
 * Call `tick` now, and often enough that a clock showing seconds never skips one.
 * @param {() => void} tick
 * @returns {() => void} Stops it.
 */
export function everyTick(tick) {
  const timer = setInterval(tick, 250);
  tick();
  return () => clearInterval(timer);
}

const served = /** @type {HTMLMetaElement} */ (document.querySelector('meta[name="server-time"]'));
const [load] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
setServerTime(served.content, load.responseStart);
