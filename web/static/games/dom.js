/** What the table needs beyond `common/dom.js`. */

/**
 * The element that the page's template gave this id.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_type] Tells the type checker what it is.
 */
export const byId = (id, _type) => /** @type {T} */ (document.getElementById(id));

/**
 * Writing the same text again would cost a layout, and make a screen reader repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLElement} control
 * @param {boolean} usable
 */
export function setUsable(control, usable) {
  control.ariaDisabled = usable ? null : "true";
}

/** @type {Map<string, DocumentFragment>} */
const parsed = new Map();

/** @param {string} markup Our own, never a user's. Each text is parsed only once. */
export function fromMarkup(markup) {
  const fragment = parsed.get(markup) ?? document.createRange().createContextualFragment(markup);
  parsed.set(markup, fragment);
  return fragment.cloneNode(true);
}
