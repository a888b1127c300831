/**
 * TV stays with a game until it ends, is made private or is left idle, then takes the best other.
 *
 * @import { Frame, Game } from "../common/protocol.js"
 */
import { formatDuration } from "../common/clock.js";
import { find, playerName, setText } from "../common/dom.js";
import "../common/outage.js";
import { reconnect, watchGame, watchOutages } from "../common/socket.js";
import { statusWords } from "../common/words.js";
import { Board } from "../games/board.js";
import { movesPlayed } from "../games/cards.js";
import { Tiles } from "../tournaments/tiles.js";
import { followFeatured } from "./featured.js";

const LINGER_MS = 4000;
const IDLE_MS = 45_000;

const board = new Board(find("#tv-board"));
const others = new Tiles(find("#live-games"));

/** @type {{ frame: Frame, movedAt: number, stop: () => void } | null} */
let channel = null;
let isCutOff = false;

const onAir = () => channel?.frame.game ?? "";

const askAgain = followFeatured((games) => {
  const next = games.find((game) => game.frame.board && game.id !== onAir());
  if (shouldMoveOn(games, next)) tuneTo(next);
  others.show(games.filter((game) => game.id !== onAir()).slice(0, 4));
}, onAir);

watchOutages((isDown) => {
  isCutOff = isDown;
  if (channel) describe(channel.frame);
});

// An open socket tells the house bots that somebody is here to play for.
if (!channel) reconnect();

/**
 * @param {Game[]} listed
 * @param {Game | undefined} next
 */
function shouldMoveOn(listed, next) {
  if (!channel) return true;
  const stillFor = performance.now() - channel.movedAt;
  if (channel.frame.status !== "playing") return stillFor >= LINGER_MS;
  const isListed = listed.some((game) => game.id === onAir());
  return !isListed || (next !== undefined && stillFor > IDLE_MS);
}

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

  const tuned = { frame: game.frame, movedAt: performance.now(), stop() {} };
  channel = tuned;
  tuned.stop = watchGame(game.id, {
    onWatchers: (count) => (find("#tv-watchers").textContent = String(count)),
    onFrame(frame) {
      if (frame.seq > tuned.frame.seq) tuned.movedAt = performance.now();
      tuned.frame = frame;
      board.show(frame.board);
      describe(frame);
      if (frame.status !== "playing") setTimeout(askAgain, LINGER_MS);
    },
  });
}

/** @param {Frame} frame */
function describe(frame) {
  const { score, ms, status, cause } = frame;
  find("#tv-score").textContent = String(score);
  find("#tv-moves").textContent = String(movesPlayed(frame));
  find("#tv-time").textContent = formatDuration(ms);
  const badge = find("#tv-status");
  const inPlay = isCutOff ? "Reconnecting" : "Live";
  setText(badge, status === "playing" ? inPlay : statusWords({ status, cause }));
  badge.className = `badge ${status === "playing" ? "live" : "gold"}`;
}
