/**
 * TV stays with a game until it ends or its player walks away, then takes the best one left.
 *
 * @import { Frame, Game } from "../common/protocol.js"
 */
import { formatDuration } from "../common/clock.js";
import { find, playerName } from "../common/dom.js";
import { reconnect, watchGame } from "../common/socket.js";
import { statusWords } from "../common/words.js";
import { Board } from "../games/board.js";
import { Tiles } from "../tournaments/tiles.js";
import { followFeatured } from "./featured.js";

const LINGER_MS = 4000;
const IDLE_MS = 45_000;

const board = new Board(find("#tv-board"));
const others = new Tiles(find("#live-games"));

/** @type {{ id: string, stop: () => void, seq: number, movedAt: number, isOver: boolean } | null} */
let channel = null;

const askAgain = followFeatured((games) => {
  const next = games.find((game) => game.frame.board && game.id !== channel?.id);
  const isIdle = channel && performance.now() - channel.movedAt > IDLE_MS;
  if (!channel || channel.isOver || (isIdle && next)) tuneTo(next);
  others.show(games.filter((game) => game.id !== channel?.id).slice(0, 4));
});

// An open socket tells the house bots that somebody is here to play for.
if (!channel) reconnect();

/** @param {Game | undefined} game */
function tuneTo(game) {
  channel?.stop();
  channel = null;
  find("#tv-on").hidden = !game;
  find("#tv-off").hidden = Boolean(game);
  if (!game) return;

  find("#tv-player").replaceChildren(...playerName(game));
  find("#tv-occasion").textContent = game.tournament ? "in a tournament" : "at practice";
  find("#tv-open").setAttribute("href", `/games/${game.id}/`);
  find("#tv-watchers").textContent = "1";
  board.show(game.frame.board, { animate: false });
  describe(game.frame);

  const tuned = { id: game.id, stop() {}, seq: -1, movedAt: performance.now(), isOver: false };
  channel = tuned;
  tuned.stop = watchGame(game.id, {
    onWatchers: (count) => (find("#tv-watchers").textContent = String(count)),
    onFrame(frame) {
      if (frame.seq > tuned.seq) tuned.movedAt = performance.now();
      tuned.seq = frame.seq;
      board.show(frame.board);
      describe(frame);
      if (frame.status === "playing") return;
      setTimeout(() => {
        tuned.isOver = true;
        askAgain();
      }, LINGER_MS);
    },
  });
}

/** @param {Frame} frame */
function describe({ score, seq, ms, status, cause }) {
  find("#tv-score").textContent = String(score);
  find("#tv-moves").textContent = String(seq);
  find("#tv-time").textContent = formatDuration(ms);
  const badge = find("#tv-status");
  const words = status === "playing" ? "Live" : statusWords({ status, cause });
  if (badge.textContent !== words) badge.textContent = words;
  badge.className = `badge ${status === "playing" ? "live" : "gold"}`;
}
