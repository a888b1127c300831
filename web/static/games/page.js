/** The game page: each module brings one part of it to life. */
import "./address.js";
import "./commentary.js";
import "./controls.js";
import "./ending.js";
import "./move-list.js";
import "./replay.js";
import "./settings.js";
import "./status.js";
import "./stock.js";
import "./waiting.js";
