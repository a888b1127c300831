/** The site's menu on a narrow screen. While it is open, its button covers the rest of the page. */
import { find } from "./dom.js";

const header = find(".site-header");
const button = find(".menu-button");

const isOpen = () => button.getAttribute("aria-expanded") === "true";
/** @param {boolean} open */
const setOpen = (open) => button.setAttribute("aria-expanded", String(open));

button.addEventListener("click", () => setOpen(!isOpen()));
document.addEventListener("focusin", () => header.contains(document.activeElement) || setOpen(false));
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !isOpen()) return;
  setOpen(false);
  button.focus();
});
