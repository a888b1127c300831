/** Keeps the page's word on a ruling current. The template has the words: see refresh.js. */
import { refresh } from "../common/refresh.js";
import { watchTournament } from "../common/socket.js";
import { table } from "./table.js";

/** @type {string | undefined} */
let heard;

watchTournament(table.game.tournament ?? "", ({ final, head, entrants, spread }) => {
  // Before the close `head` grows with each entry, but only a ruling leaves one without a rank.
  const ranked = spread.reduce((sum, count) => sum + count, 0);
  const rulings = `${entrants - ranked} ${final && head}`;
  if (heard && rulings !== heard) refresh({ crowd: entrants });
  heard = rulings;
});
