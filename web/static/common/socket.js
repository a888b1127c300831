/**
 * The page's one WebSocket. It opens at the first watch, and after any break reconnects and
 * resumes each game from the last frame heard.
 *
 * @import { ClientMessage, Frame, Refusal, ServerMessage, Standings } from "./protocol.js"
 */
import { isPassing, retryMs } from "./api.js";
import { everyTick, hasSlept, setServerTime } from "./clock.js";

/** The server sends a pulse at least every 5 s. */
const SILENCE_MS = 8000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** A break shorter than this is mended before anybody needs to know. */
const GRACE_MS = 800;

/** @typedef {"connecting" | "online" | "offline"} Connection */

/**
 * @typedef {object} GameWatcher
 * @property {(frame: Frame) => void} onFrame In order and with no gap. The latest `seq` may come
 *   again, with its cards if the viewer has gained the right to see them.
 * @property {number} [after] The `seq` already known. Without it the latest frame comes first.
 * @property {(refusal: Refusal) => void} [onRefusal]
 * @property {(count: number) => void} [onWatchers]
 */

/** @type {Map<string, { watchers: Set<GameWatcher>, seq?: number, latest?: Frame }>} */
const games = new Map();
/** @type {Map<string, { watchers: Set<(standings: Standings) => void>, latest?: Standings }>} */
const tournaments = new Map();
/** @type {Set<(connection: Connection) => void>} */
const connectionWatchers = new Set();

/** @type {Connection} */
let connection = "connecting";
/** @type {WebSocket | null} */
let socket = null;
let started = false;
let isHeard = false;
let failures = 0;
/** The watchdog while there is a socket, and the next attempt while there is none. */
let timer = 0;

/**
 * @param {string} id
 * @param {GameWatcher} watcher
 * @returns {() => void} Stops watching.
 */
export function watchGame(id, watcher) {
  const game = games.get(id) ?? { watchers: new Set(), seq: watcher.after };
  games.set(id, game);
  game.watchers.add(watcher);
  if (game.watchers.size === 1) send({ type: "watch", game: id, after: game.seq });
  else if (game.latest) watcher.onFrame(game.latest);
  start();
  return () => {
    if (!game.watchers.delete(watcher) || game.watchers.size) return;
    games.delete(id);
    send({ type: "unwatch", game: id });
  };
}

/**
 * @param {string} id The tournament's own id, not `daily`.
 * @param {(standings: Standings) => void} watcher
 * @returns {() => void} Stops watching.
 */
export function watchTournament(id, watcher) {
  const tournament = tournaments.get(id) ?? { watchers: new Set() };
  tournaments.set(id, tournament);
  tournament.watchers.add(watcher);
  if (tournament.watchers.size === 1) send({ type: "watch", tournament: id });
  else if (tournament.latest) watcher(tournament.latest);
  start();
  return () => {
    if (!tournament.watchers.delete(watcher) || tournament.watchers.size) return;
    tournaments.delete(id);
    send({ type: "unwatch", tournament: id });
  };
}

/**
 * Call `watcher` with the connection's state, now and whenever it changes.
 * @param {(connection: Connection) => void} watcher
 * @returns {() => void} Stops watching.
 */
export function watchConnection(watcher) {
  connectionWatchers.add(watcher);
  watcher(connection);
  return () => connectionWatchers.delete(watcher);
}

/**
 * Tell `watcher` when the connection has been down for long enough to say so, and when it is back.
 * One that is cut without a sign is noticed by its missing pulse.
 * @param {(isDown: boolean) => void} watcher
 * @returns {() => void} Stops watching.
 */
export function watchOutages(watcher) {
  let grace = 0;
  let isDown = false;
  const stop = watchConnection((state) => {
    if (state !== "online") {
      if (state === "offline") grace ||= setTimeout(() => watcher((isDown = true)), GRACE_MS);
      return;
    }
    clearTimeout(grace);
    grace = 0;
    if (isDown) watcher((isDown = false));
  });
  return () => {
    clearTimeout(grace);
    stop();
  };
}

/**
 * @param {ClientMessage} message
 * @returns {boolean} False if there is no connection. Nothing is kept for later.
 */
export function send(message) {
  if (!isHeard || socket?.readyState !== WebSocket.OPEN) return false;
  socket.send(JSON.stringify(message));
  return true;
}

/** Connect afresh, also before any watch. */
export function reconnect() {
  discardSocket();
  if (connection === "online") setConnection("connecting");
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/`);
  socket.onclose = retryLater;
  socket.onmessage = ({ data }) => {
    failures = 0;
    expectPulse();
    JSON.parse(data).forEach(receive);
    // The server speaks first. Until it has, an open socket proves nothing.
    if (!isHeard) resume();
  };
  expectPulse();
}

function start() {
  if (started) return;
  started = true;
  const retryNow = () => socket ?? reconnect();
  addEventListener("online", retryNow);
  addEventListener("offline", retryLater);
  document.addEventListener("visibilitychange", retryNow);
  // A socket seldom outlives sleep, and a new one brings the time at once.
  everyTick(() => connection === "online" && hasSlept() && reconnect());
  reconnect();
}

function resume() {
  isHeard = true;
  for (const [game, { seq }] of games) send({ type: "watch", game, after: seq });
  for (const tournament of tournaments.keys()) send({ type: "watch", tournament });
  setConnection("online");
}

function expectPulse() {
  clearTimeout(timer);
  timer = setTimeout(retryLater, SILENCE_MS);
}

function retryLater() {
  discardSocket();
  // The jitter keeps a restarted server from meeting all its clients at once.
  const wait = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
  timer = setTimeout(reconnect, wait * (0.5 + Math.random() / 2));
  setConnection("offline");
}

function discardSocket() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  isHeard = false;
  socket.close();
  socket = null;
}

/** @param {Connection} state */
function setConnection(state) {
  if (state === connection) return;
  connection = state;
  for (const watcher of connectionWatchers) watcher(state);
}

/** @param {ServerMessage} message */
function receive(message) {
  switch (message.type) {
    case "frame":
      return receiveFrame(message);
    case "standings": {
      const tournament = tournaments.get(message.tournament);
      if (tournament) tournament.latest = message;
      return tournament?.watchers.forEach((watcher) => watcher(message));
    }
    case "pulse":
      setServerTime(message.now);
      for (const [id, count] of Object.entries(message.watchers)) {
        games.get(id)?.watchers.forEach((watcher) => watcher.onWatchers?.(count));
      }
      return;
    case "error":
      if (message.seq === undefined && isPassing(message))
        setTimeout(watchAgain, retryMs(message), message);
      games.get(message.game ?? "")?.watchers.forEach((watcher) => watcher.onRefusal?.(message));
  }
}

/** @param {Refusal} refusal Of a watch. */
function watchAgain({ game = "", tournament = "" }) {
  if (games.has(game)) send({ type: "watch", game, after: games.get(game)?.seq });
  if (tournaments.has(tournament)) send({ type: "watch", tournament });
}

/** @param {Frame} frame */
function receiveFrame(frame) {
  const game = games.get(frame.game);
  // An older frame answers a retry, and has been heard already.
  if (!game || frame.seq < (game.seq ?? 0)) return;
  game.seq = frame.seq;
  game.latest = frame;
  for (const watcher of game.watchers) watcher.onFrame(frame);
}
