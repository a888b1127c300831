import "../common/outage.js";
import "../common/time.js";
import "./table.js";
