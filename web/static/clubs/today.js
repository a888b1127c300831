import "../common/outage.js";
import { refreshOnReturn } from "../common/refresh.js";
import "../common/time.js";
import "./table.js";

refreshOnReturn();
