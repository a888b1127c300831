/** An embedded game: the game page's table and replay, with nothing to play. */
import { byId, setText } from "../common/dom.js";
import "../common/outage.js";
import { statusWords } from "../common/words.js";
import "../games/address.js";
import "../games/commentary.js";
import "../games/replay.js";
import "../games/status.js";
import { table } from "../games/table.js";

table.on("change", () => {
  const { head } = table;
  setText(byId("ending"), head.status === "playing" ? "" : statusWords(head));
});
