/**
 * The games worth watching. Their moves come by the socket; only the choice of games is asked for.
 *
 * @import { Game } from "../common/protocol.js"
 */
import { api } from "../common/api.js";
import { pageData } from "../common/dom.js";
import { watchOutages } from "../common/socket.js";

const ASK_EVERY_MS = 10_000;
const ASK_WHEN_EMPTY_MS = 3000;

/**
 * Call `onGames` with the games that came with the page, and with each later choice.
 * @param {(games: Game[]) => void} onGames
 * @param {() => string} [onAir] A game to keep among them for as long as it is listed.
 * @returns {() => void} Asks again at once.
 */
export function followFeatured(onGames, onAir = () => "") {
  /** @type {{ url: string, results: Game[] }} */
  const { url, results } = pageData("featured");
  let timer = 0;

  /** @param {Game[] | undefined} games */
  function receive(games) {
    clearTimeout(timer);
    timer = setTimeout(ask, games?.length ? ASK_EVERY_MS : ASK_WHEN_EMPTY_MS);
    if (games) onGames(games);
  }

  async function ask() {
    if (document.hidden) return;
    const on = onAir();
    const answer = await api("GET", on ? `${url}?on=${on}` : url).catch(() => null);
    receive(on === onAir() ? answer?.results : undefined);
  }

  document.addEventListener("visibilitychange", ask);
  watchOutages((isDown) => isDown || ask());
  receive(results);
  return ask;
}
