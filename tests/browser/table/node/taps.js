/**
 * Taps each hinted card, on the real layout and with the real hand: alone, and after its target if
 * that is empty. Answers with the moves that this played.
 */
import assert from "node:assert/strict";
import { arrange, hitAt } from "../../../../web/static/games/arrange.js";
import { asShift } from "../../../../web/static/games/cards.js";
import { Forecast } from "../../../../web/static/games/forecast.js";
import { measure } from "../../../../web/static/games/geometry.js";
import { Hand } from "../../../../web/static/games/hand.js";
import { answer, given } from "./exchange.js";

const forecast = new Forecast(given.rules);
const manner = { announce() {}, prompt() {}, movesOnTap: () => true };
const board = { markChoice() {}, restStock() {}, open() {}, shake() {} };

function follow({ position, legal, hint, size: [width, height, covered] }, isTargetFirst) {
  const geometry = measure(width, height, {}, covered);
  const shift = asShift(hint);
  const spots = arrange(position, geometry, forecast, shift?.card);
  for (const spot of spots.values()) {
    assert.ok(spot.y + spot.height <= height - covered + 1, `A notice covers ${spot.card}`);
  }

  const played = [];
  const play = (move) => played.push(move);
  const hand = new Hand({ board, forecast, position, legal, hint, canPlay: true, play, refuse: play }, manner);
  const tap = ({ x, y }) => hand.tap(hitAt(geometry, spots, x + 6, y + 2));

  const isTargetEmpty = shift && ![...spots.values()].some(({ place }) => place === shift.target);
  if (isTargetFirst && isTargetEmpty) tap(geometry.places[shift.target]);
  tap(shift ? spots.get(shift.card) : geometry.places.stock);
  return played.join();
}

answer(given.turns.map((turn) => [follow(turn, false), follow(turn, true)]));
