/** Offers the device's own time zone. */
import { byId } from "../common/dom.js";

const zones = byId("id_zone", HTMLSelectElement);
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if ([...zones.options].some(({ value }) => value === timeZone)) zones.value = timeZone;
