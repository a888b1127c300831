import "../common/outage.js";
import "../tournaments/leaders.js";
