/** @import { Lineup } from "../common/protocol.js" */
import "../clubs/table.js";
import { element, find, pageData } from "../common/dom.js";
import "../common/outage.js";
import { refreshOnReturn } from "../common/refresh.js";
import { watchBulletin } from "../common/socket.js";
import { bodyArt, indexArt } from "../games/card-art.js";
import "../tournaments/leaders.js";
import { Tiles } from "../tournaments/tiles.js";
import "./first-steps.js";

const FAN = ["2D", "AC", "KS", "QH"];
const TILES = 8;

class CardFan extends HTMLElement {
  connectedCallback() {
    const cards = FAN.map((card, index) => {
      const face = element("div", { innerHTML: indexArt(card) + bodyArt(card, false) });
      face.style.setProperty("--turn", String(index - (FAN.length - 1) / 2));
      return face;
    });
    this.replaceChildren(...cards);
  }
}
customElements.define("card-fan", CardFan);

const tiles = new Tiles(find("#live-games"));
/** @param {Lineup} lineup */
const showGames = ({ results }) => tiles.show(results.slice(0, TILES).map((it) => ({ ...it, id: it.game })));
showGames(pageData("featured"));
watchBulletin("tv", "all", showGames);

refreshOnReturn();
