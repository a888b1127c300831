/** The start is typed in the visitor's time zone, so the form says which that is. */
import { find } from "../common/dom.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
find("[name=zone]").setAttribute("value", timeZone);
find("#zone-name").textContent = timeZone.replaceAll("_", " ");

const form = find("#create");
const race = /** @type {HTMLInputElement} */ (find("[name=format][value=race]"));
const showFormat = () => form.classList.toggle("is-race", race.checked);
form.addEventListener("change", showFormat);
// Going back restores what was chosen, with no change to hear.
addEventListener("pageshow", showFormat);
showFormat();

find("#create [aria-invalid]")?.focus();
