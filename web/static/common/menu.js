/** The site's menu on a narrow screen. Escape, or a tap or the focus elsewhere, closes it. */
import { find } from "./dom.js";

const button = find(".menu-button");
const menu = find("#site-menu");

const isOpen = () => button.getAttribute("aria-expanded") === "true";
/** @param {boolean} open */
const setOpen = (open) => button.setAttribute("aria-expanded", String(open));

/** @param {Event} event */
function closeIfOutside(event) {
  const path = event.composedPath();
  if (!path.includes(button) && !path.includes(menu)) setOpen(false);
}

button.addEventListener("click", () => setOpen(!isOpen()));
document.addEventListener("pointerdown", closeIfOutside, { capture: true });
document.addEventListener("focusin", closeIfOutside);
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !isOpen()) return;
  setOpen(false);
  button.focus();
});
