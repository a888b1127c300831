/** Building elements. Text given here stays text, whatever it contains. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string | false | null | undefined)} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child != null));
  return made;
}

/**
 * An element that the page's template is known to have.
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function find(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/**
 * What the template put in the page with `json_script`.
 * @param {string} id
 */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent);
}

/** @param {{ player: string, is_bot?: boolean }} entry */
export function playerName({ player, is_bot }) {
  const label = is_bot ? [" ", element("span", { className: "badge bot" }, "Bot")] : [];
  return [element("bdi", {}, player), ...label];
}
