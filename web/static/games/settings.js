/**
 * The ways off the table: to its settings, its keys and the aside.
 *
 * @import { Preference } from "./preferences.js"
 */
import { byId } from "../common/dom.js";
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

byId("open-settings").onclick = () => settings.showModal();
byId("open-keys").onclick = () => keys.showModal();
byId("to-aside").onclick = () => {
  byId("aside").focus({ preventScroll: true });
  byId("aside").scrollIntoView({ behavior: prefers("reduced-motion") ? "instant" : "smooth" });
};
bindKeys({ "?": () => keys.showModal() });
