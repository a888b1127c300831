/**
 * Keyboard shortcuts.
 *
 * @import { Hand, Seat } from "./hand.js"
 */
import { PILES } from "./cards.js";
import { prefers } from "./preferences.js";

/** Controls that need these keys for themselves. */
const TYPING = "input:not([type=range], [type=checkbox]), textarea, select, dialog[open]";
const TAKES_SPACE = "button, summary, [type=checkbox]";

/**
 * @param {Record<string, () => void>} actions By `KeyboardEvent.key`, letters in lower case.
 * @param {{ when?: () => boolean, repeats?: boolean }} [options] `repeats`: while a key is held.
 */
export function bindKeys(actions, { when = () => true, repeats = false } = {}) {
  addEventListener("keydown", (event) => {
    const isCharacter = event.key.length === 1;
    // Some layouts have the digits on their shifted row.
    const key =
      event.code.match(/^Digit([1-4])$/)?.[1] ??
      (isCharacter ? event.key.toLowerCase() : event.key);
    if (!Object.hasOwn(actions, key) || event.defaultPrevented || !when()) return;
    const isCommand =
      (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isCommand || (isCharacter && !prefers("shortcuts"))) return;
    const owner = key === " " ? `${TYPING}, ${TAKES_SPACE}` : TYPING;
    if (event.target instanceof Element && event.target.closest(owner)) return;
    event.preventDefault();
    if (repeats || !event.repeat) actions[key]();
  });
}

/**
 * @param {Seat} seat
 * @param {Hand} hand
 */
export function attachKeys(seat, hand) {
  const places = Object.fromEntries(PILES.map((place) => [place, () => hand.press(place)]));
  bindKeys({ ...places, t: () => hand.press("tail") });
  bindKeys({ d: () => hand.deal() }, { when: () => seat.canPlay });
  bindKeys(
    { ArrowUp: () => hand.reach(1), ArrowDown: () => hand.reach(-1), Escape: () => hand.cancel() },
    { when: () => hand.isHolding, repeats: true },
  );
}
