/**
 * Taps, long presses and drags on the board, alike for mouse, pen and touch.
 *
 * @import { Board } from "./board.js"
 * @import { Hand, Seat } from "./hand.js"
 */

const DRAG_FROM_PX = 7;
/** A press this small and brief was a tap, even if it slid, or a busy page took it for more. */
const SLOPPY_TAP = { px: 18, ms: 200 };
const LONG_PRESS_MS = 400;
/** The second half of a double tap would land on the card that the first half uncovered. */
const DOUBLE_TAP = { px: 12, ms: 300 };

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {ReturnType<Board["at"]>} hit
 * @property {"down" | "long" | "dragging" | "spent"} phase
 * @property {number} timer
 */

/** @type {(a: PointerEvent, b: PointerEvent, limit: { px: number, ms: number }) => boolean} */
const within = (a, b, { px, ms }) =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < px && b.timeStamp - a.timeStamp < ms;

/**
 * @param {Seat} seat
 * @param {Hand} hand
 */
export function attachPointer(seat, hand) {
  const { board } = seat;
  const surface = board.element;
  /** @type {Press | null} */
  let press = null;
  /** @type {PointerEvent | null} */
  let lastMovingTap = null;

  const isOurs = (/** @type {PointerEvent} */ event) => event.pointerId === press?.start.pointerId;

  function end() {
    clearTimeout(press?.timer);
    press = null;
    board.hold(null);
  }

  function abandon() {
    if (press?.phase === "dragging") hand.release();
    end();
  }

  /** @param {Press} tapped */
  function tap({ start, hit }) {
    if (lastMovingTap && within(lastMovingTap, start, DOUBLE_TAP)) return;
    const before = seat.position;
    hand.tap(hit);
    lastMovingTap = seat.position === before ? null : start;
  }

  surface.addEventListener("pointerdown", (start) => {
    // A screen reader's press comes to a place's button, and is handled as a click.
    if (press || start.button !== 0 || start.target instanceof HTMLButtonElement) return;
    const hit = board.at(start.clientX, start.clientY);
    const timer = setTimeout(() => {
      if (!press || !hit?.card || !seat.canPlay || hand.isHolding) return;
      press.phase = "long";
      hand.pick(hit.card);
    }, LONG_PRESS_MS);
    press = { start, hit, phase: "down", timer };
    surface.setPointerCapture(start.pointerId);
  });

  surface.addEventListener("pointermove", (event) => {
    if (!press) {
      const hit = event.pointerType === "mouse" ? board.at(event.clientX, event.clientY) : null;
      const isActive = hit?.folded || (seat.canPlay && (hit?.card || hit?.place === "stock"));
      surface.classList.toggle("is-pointing", Boolean(isActive));
      return;
    }
    if (!isOurs(event)) return;
    const [dx, dy] = [event.clientX - press.start.clientX, event.clientY - press.start.clientY];
    const card = seat.canPlay ? press.hit?.card : null;
    if (card && ["down", "long"].includes(press.phase) && Math.hypot(dx, dy) > DRAG_FROM_PX) {
      clearTimeout(press.timer);
      press.phase = hand.lift(card) ? "dragging" : "spent";
    }
    if (press.phase !== "dragging") return;
    // The position changed under the drag, as when another window moves.
    if (card && hand.isHolding) board.hold(card, dx, dy);
    else end();
  });

  surface.addEventListener("pointerup", (event) => {
    if (!press || !isOurs(event)) return;
    const { start, hit, phase } = press;
    if (["long", "dragging"].includes(phase) && within(start, event, SLOPPY_TAP)) {
      hand.release();
      tap(press);
    } else if (phase === "dragging" && hit?.card && hand.isHolding) {
      hand.drop(hit.card, board.placesUnderHeld());
    } else if (phase === "down" && board.at(event.clientX, event.clientY)?.place === hit?.place) {
      // Sliding off the stock is how one takes back a press on it.
      tap(press);
    }
    end();
  });

  surface.addEventListener("pointercancel", (event) => isOurs(event) && abandon());
  surface.addEventListener("lostpointercapture", (event) => isOurs(event) && abandon());
  addEventListener("keydown", ({ key }) => key === "Escape" && abandon());

  surface.addEventListener("contextmenu", (event) => {
    const card = seat.canPlay && board.at(event.clientX, event.clientY)?.card;
    if (!card) return;
    event.preventDefault();
    if (!press) hand.pick(card);
  });

  for (const [place, button] of Object.entries(board.places)) {
    button.addEventListener("click", () => hand.press(place));
  }
}
