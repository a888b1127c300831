/**
 * TV's page: beside the screen, a few of the other games.
 *
 * @import { LiveTv } from "../stories/screen.js"
 */
import { find } from "../common/dom.js";
import "../common/outage.js";
import "../stories/screen.js";
import { Tiles } from "../tournaments/tiles.js";

const OTHERS = 4;

const screen = /** @type {LiveTv} */ (find("live-tv"));
const others = new Tiles(find("#live-games"));

screen.addEventListener("change", () => {
  const games = screen.lineup.filter(({ game }) => game !== screen.onAir).slice(0, OTHERS);
  others.show(games.map((feature) => ({ ...feature, id: feature.game })));
});
