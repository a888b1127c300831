/**
 * The games worth watching. Their moves come by the socket; only the choice of games is asked for.
 *
 * @import { Game } from "../common/protocol.js"
 */
import { api } from "../common/api.js";
import { pageData } from "../common/dom.js";

const ASK_EVERY_MS = 10_000;
const ASK_WHEN_EMPTY_MS = 3000;

/**
 * Call `onGames` with the games that came with the page, and with each later choice.
 * @param {(games: Game[]) => void} onGames
 * @returns {() => void} Asks again at once.
 */
export function followFeatured(onGames) {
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
    if (!document.hidden) receive((await api("GET", url).catch(() => null))?.results);
  }

  document.addEventListener("visibilitychange", ask);
  receive(results);
  return ask;
}
