/** `<room-earshot>` brings its page up to date when the room moves on: see rooms/earshot.html. */
import { Follower } from "../tournaments/follower.js";
import "./usher.js";

customElements.define("room-earshot", class extends Follower {});
