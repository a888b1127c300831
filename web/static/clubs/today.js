import "../common/outage.js";
import { refresh } from "../common/refresh.js";
import "../common/time.js";
import "./table.js";

// An owner may have opened a room while the phone was in a pocket.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
