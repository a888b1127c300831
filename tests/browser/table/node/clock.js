/** Answers with the server's time as the page reckons it, in seconds, after each of `given`. */
import { answer, given } from "./exchange.js";

const device = { steady: 0, wall: 7_000_000 };
Date.now = () => device.wall;
globalThis.performance = { now: () => device.steady, getEntriesByType: () => [{ responseStart: 0 }] };
globalThis.document = { querySelector: () => ({ content: new Date(0).toISOString() }) };
const { serverNow, setServerTime } = await import("../../../../web/static/common/clock.js");

answer(
  given.map(([what, seconds]) => {
    if (what === "pulse") setServerTime(new Date(seconds * 1000).toISOString());
    else device.wall += seconds * 1000;
    if (what === "awake") device.steady += seconds * 1000;
    return serverNow() / 1000;
  }),
);
