/** The move at which a game's embed opens. It is `#12` in this page's address, as in the game's. */
import { byId, find } from "../common/dom.js";

const move = byId("move", HTMLInputElement);
const code = byId("code", HTMLInputElement);
const sample = /** @type {HTMLIFrameElement} */ (find(".sample"));
const address = sample.src;

function show() {
  const hash = move.value && move.validity.valid ? `#${move.valueAsNumber}` : "";
  code.value = code.defaultValue.replace(/src="[^"]*/, (source) => source + hash);
  history.replaceState(null, "", location.pathname + location.search + hash);
  // Setting `src` would leave a step in the browser's history for each digit.
  sample.contentWindow?.location.replace(address + hash);
}

move.oninput = show;
move.value = location.hash.match(/^#(\d+)$/)?.[1] ?? "";
if (move.value) show();
