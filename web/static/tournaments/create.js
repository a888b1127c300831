/** The start is typed in the visitor's time zone, so the form says which that is. */
import { find } from "../common/dom.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
find("[name=zone]").setAttribute("value", timeZone);
find("#zone-name").textContent = timeZone.replaceAll("_", " ");

find("#create [aria-invalid]")?.focus();
