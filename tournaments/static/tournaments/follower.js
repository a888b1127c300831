/** @import { Standings } from "./types.js" */
import { refresh } from "../common/refresh.js";
import { watchTournament } from "../common/socket.js";
import "../common/time.js";

/**
 * An element that hears a tournament's standings for as long as it is in the page. When they show
 * that the tournament has moved on from what its attributes say, the page is brought up to date.
 */
export class Follower extends HTMLElement {
  #stop = () => {};

  connectedCallback() {
    let state = `${this.getAttribute("status")} ${this.getAttribute("next-round")}`;
    this.#stop = watchTournament(this.getAttribute("tournament") ?? "", (pushed) => {
      const standings = /** @type {Standings} */ (pushed);
      const newState = `${standings.status} ${standings.next_round ?? ""}`;
      if (newState !== state) refresh();
      state = newState;
      this.hear(standings);
    });
  }

  disconnectedCallback() {
    this.#stop();
  }

  /** @param {Standings} _standings */
  hear(_standings) {}
}
