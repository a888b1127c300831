/**
 * Keeps the page's word on a ruling current. The template has the words: see refresh.js.
 *
 * @import { Standings } from "../common/protocol.js"
 */
import { refresh } from "../common/refresh.js";
import { watchTournament } from "../common/socket.js";
import { table } from "./table.js";

/** @param {Standings} standings */
const disqualified = ({ entrants, spread }) => spread.reduce((rest, count) => rest - count, entrants);

/**
 * Before the close `head` also grows with each entry and waiver, which are no reason to ask.
 * @param {Standings} before
 * @param {Standings} after
 */
const mayBeRuling = (before, after) =>
  before.final
    ? after.head !== before.head
    : after.entrants < before.entrants || disqualified(after) !== disqualified(before);

/** @type {Standings | undefined} */
let heard;

watchTournament(table.game.tournament ?? "", (standings) => {
  if (heard && mayBeRuling(heard, standings)) refresh({ crowd: standings.entrants });
  heard = standings;
});
