/** Gives a seat its hand, worked by pointer and keys. */
import { Hand } from "./hand.js";
import { attachKeys } from "./keys.js";
import { announce, standingNotice } from "./notices.js";
import { attachPointer } from "./pointer.js";
import { prefers } from "./preferences.js";

/** @param {import("./hand.js").Seat} seat */
export function sitAt(seat) {
  const showPrompt = standingNotice({ key: "prompt" });
  const hand = new Hand(seat, {
    announce,
    prompt: (text) => showPrompt(text ? { text } : null),
    movesOnTap: () => prefers("tap-to-move"),
  });
  attachPointer(seat, hand);
  attachKeys(seat, hand);
  return hand;
}
