/** A new club starts in its founder's time zone. */
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const zones = document.querySelector("[data-fresh] [name=time_zone]");

if (zones instanceof HTMLSelectElement) {
  // A browser may use an older name for it than the list does.
  if (![...zones.options].some(({ value }) => value === timeZone)) zones.add(new Option(timeZone));
  zones.value = timeZone;
}
