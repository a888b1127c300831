/** What the table says: notices over the felt, and words that only a screen reader gets. */
import { byId, element } from "../common/dom.js";
import { spoken, written } from "./cards.js";

/**
 * @typedef {object} Notice
 * @property {import("../common/protocol.js").Words} text
 * @property {string} [key] A notice replaces the last with the same key.
 * @property {({ label: string, run: () => void } | { label: string, href: string })[]} [actions]
 * @property {boolean} [stays] Until dismissed, as one with actions does.
 * @property {"info" | "warning"} [tone]
 */

const SHOWN_MS = 4500;
const SPOKEN_KEPT = 5;

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} text */
export function announce(text) {
  const log = byId("spoken");
  log.append(element("p", {}, text));
  if (log.childElementCount > SPOKEN_KEPT) log.firstElementChild?.remove();
}

/**
 * @param {Notice} notice
 * @returns {() => void} Dismisses it.
 */
export function notify({
  text,
  key = "passing",
  actions = [],
  stays = actions.length > 0,
  tone = "info",
}) {
  const close = () => shown.get(key) === notice && dismiss(key);
  const buttons = actions.map((action) =>
    "href" in action
      ? element("a", { className: "button small", href: action.href }, action.label)
      : element(
          "button",
          { className: "button small", onclick: () => (close(), action.run()) },
          action.label,
        ),
  );
  const notice = element(
    "div",
    { className: `table-notice is-${tone}` },
    element("p", {}, written(text)),
    ...buttons,
    actions.length > 0 &&
      element("button", { className: "close", ariaLabel: "Dismiss", onclick: close }),
  );
  dismiss(key);
  shown.set(key, notice);
  // Each goes at the free end of its stack, where it moves no other.
  if (actions.length) byId("offers").prepend(notice);
  else byId("remarks").append(notice);
  announce(spoken(text));
  if (!stays) setTimeout(close, SHOWN_MS);
  return close;
}

/** @param {string} [key] */
export function dismiss(key = "passing") {
  shown.get(key)?.remove();
  shown.delete(key);
}
