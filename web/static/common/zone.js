/** For a form that is yet to be filled in: its list of time zones starts on the device's own. */
import { find } from "./dom.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const zones = /** @type {HTMLSelectElement} */ (find("select[data-zones]"));

// A browser may use an older name for it than the list does.
if (![...zones.options].some(({ value }) => value === timeZone)) zones.add(new Option(timeZone));
zones.value = timeZone;
