/**
 * The ways off the table: to its settings, its keys and the aside.
 *
 * @import { Preference } from "./preferences.js"
 */
import { byId } from "../common/dom.js";
import { contains } from "./geometry.js";
import { bindKeys } from "./keys.js";
import { prefers, setPreference, watchPreferences } from "./preferences.js";

const settings = byId("settings-dialog", HTMLDialogElement);
const keys = byId("keys-dialog", HTMLDialogElement);

for (const input of settings.querySelectorAll("input")) {
  const name = /** @type {Preference} */ (input.name);
  const show = () => (input.checked = prefers(name));
  input.onchange = () => setPreference(name, input.checked);
  watchPreferences(show);
  show();
}

for (const dialog of document.querySelectorAll("dialog")) {
  // Its backdrop counts as the dialog itself, and so does its padding.
  dialog.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    if (target === dialog && !contains(dialog.getBoundingClientRect(), x, y)) dialog.close();
  });
}

byId("open-settings").onclick = () => settings.showModal();
byId("open-keys").onclick = () => keys.showModal();
byId("to-aside").onclick = () => {
  byId("aside").focus({ preventScroll: true });
  byId("aside").scrollIntoView({ behavior: prefers("reduced-motion") ? "instant" : "smooth" });
};
bindKeys({ "?": () => keys.showModal() });
