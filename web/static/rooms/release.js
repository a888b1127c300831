/**
 * A game's page that was served in the lobby learns the start from the socket, so that a full room
 * asks the server for nothing at that moment.
 */
import { byId, setText } from "../common/dom.js";
import { watchTournament } from "../common/socket.js";
import { countOf } from "../common/words.js";
import { announce } from "../games/notices.js";
import { table } from "../games/table.js";
import "./awake.js";
import "./seconds.js";

const MOST_NAMED = 12;

let isReleased = false;

watchTournament(table.game.tournament ?? "", ({ awaits_host, status, starts_at, entrants, results }) => {
  if (isReleased || status === "cancelled") return;
  isReleased = !awaits_host;
  if (isReleased) table.startAt(starts_at);
  if (!document.getElementById("in-lobby")) return; // The cover has been brought up to date.
  if (awaits_host) {
    setText(byId("lobby-size"), countOf(entrants, "player"));
    const names = entrants > MOST_NAMED ? [] : results.map(({ player }) => `\u2068${player}\u2069`);
    setText(byId("lobby-names"), names.join(", "));
    return;
  }
  byId("in-lobby").hidden = true;
  byId("get-ready").hidden = false;
  byId("get-ready").firstElementChild?.setAttribute("to", starts_at);
  if (status === "upcoming") announce("Get ready. The cards come in a few seconds.");
});
