/** Small helpers for finding and making elements. */

/**
 * The element that the page's template gave this id.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [_type] Tells the type checker what it is.
 */
export const byId = (id, _type) => /** @type {T} */ (document.getElementById(id));

/**
 * @param {string} id Of a `json_script`.
 * @returns {any}
 */
export const embedded = (id) => JSON.parse(byId(id).textContent ?? "");

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function part(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * Writing the same text again would cost a layout, and make a screen reader repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * The names whose condition holds, each after a space.
 * @param {Record<string, unknown>} conditions
 */
export const classList = (conditions) =>
  Object.keys(conditions).reduce((list, name) => (conditions[name] ? `${list} ${name}` : list), "");
