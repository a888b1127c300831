/** Where the places lie on a board of a given size. All lengths are CSS pixels. */
import { PILES, RUNS } from "./cards.js";

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/**
 * @typedef {object} Geometry
 * @property {number} width
 * @property {number} height
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {number} shortestCard A pile's top card gives up its height down to this.
 * @property {{ roomy: number, snug: number, tight: number }} strip How much of a covered card
 *   shows: at best, before stretches fold, and at the least that can be read.
 * @property {Record<string, Box>} places The piles (down to the board's edge), stock and tail.
 * @property {Box} runs
 * @property {Box[]} upcoming Above each pile, the card that a face-up stock deals next.
 */

const CARD_SHAPE = 1.36;
const WIDEST_CARD = 148;

/**
 * @param {number} width
 * @param {number} height
 * @param {{ leftHanded: boolean, largePrint: boolean, faceUpStock: boolean }} options
 * @param {number} [covered] How much of the board's foot is hidden. Only what would reach that far
 *   gives way, so that the rest stays where a finger expects it.
 * @returns {Geometry}
 */
export function measure(width, height, { leftHanded, largePrint, faceUpStock }, covered = 0) {
  const foot = height - covered;
  // Height is what piles run short of, so a wide board keeps its stock and tail at the side.
  const isWide = width > height;
  const columns = isWide ? 5.25 : 4;
  const margin = Math.min(width * 0.018, 14);
  const pitch = Math.min((width - margin) / columns, height / 3.3, WIDEST_CARD * 1.16);
  const gap = Math.round(pitch * (pitch > 100 ? 0.14 : 0.075));
  const cardWidth = Math.floor(pitch - gap);
  const cardHeight = Math.round(cardWidth * CARD_SHAPE);
  const left = (width - columns * pitch + gap) / 2;
  const top = Math.round(Math.min(height * 0.02, 18) + 2);
  const column = (/** @type {number} */ at) => Math.round(left + at * pitch);

  const roomy = Math.round(cardWidth * (largePrint ? 0.42 : cardWidth > 100 ? 0.27 : 0.32));
  const strip = {
    roomy,
    snug: Math.min(roomy, largePrint ? 26 : Math.max(19, roomy * 0.62)),
    tight: Math.min(roomy * 0.8, largePrint ? 20 : 15),
  };

  const shelfRoom = isWide ? Math.min(height * 0.31, (foot - top) / 2 - gap) : height * 0.145;
  const shelfHeight = Math.round(Math.min(cardHeight, shelfRoom));
  /** @type {(at: number, y: number) => Box} */
  const shelf = (at, y) => ({ x: column(at), y, width: cardWidth, height: shelfHeight });
  let stock, tail, runs;
  if (isWide) {
    const side = leftHanded ? 0 : 4.25;
    stock = shelf(side, top);
    tail = shelf(side, top + shelfHeight + gap);
    runs = shelf(side, top + 2 * (shelfHeight + gap));
    runs.height = Math.min(cardWidth, height - runs.y - top);
  } else {
    stock = shelf(leftHanded ? 0 : 3, top);
    tail = shelf(leftHanded ? 1 : 2, top);
    runs = { ...shelf(leftHanded ? 2 : 0, top), width: cardWidth + Math.floor(pitch) };
  }

  const firstPile = isWide && leftHanded ? 1.25 : 0;
  const below = isWide ? top : top + shelfHeight + Math.round(gap * 1.5);
  const upcoming = PILES.map((_, index) => ({
    ...shelf(firstPile + index, below),
    height: Math.round(strip.snug),
  }));
  const y = below + (faceUpStock ? upcoming[0].height + gap : 0);
  const piles = upcoming.map(({ x }) => ({ x, y, width: cardWidth, height: foot - y - top / 2 }));

  return {
    width,
    height,
    cardWidth,
    cardHeight,
    shortestCard: Math.round(cardWidth * 0.56),
    strip,
    places: { ...Object.fromEntries(PILES.map((name, at) => [name, piles[at]])), stock, tail },
    runs,
    upcoming: faceUpStock ? upcoming : [],
  };
}

/**
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 * @param {number} [slack] How far outside still counts.
 */
export const contains = (box, x, y, slack = 0) =>
  x >= box.x - slack &&
  x < box.x + box.width + slack &&
  y >= box.y - slack &&
  y < box.y + box.height + slack;

/**
 * The token of the run with this number, counted from 0.
 * @param {Geometry} geometry
 * @param {number} number
 * @returns {Box}
 */
export function runBox({ runs, cardWidth }, number) {
  const across = runs.width === cardWidth ? 2 : RUNS;
  const [width, height] = [runs.width / across, (runs.height * across) / RUNS];
  return {
    x: runs.x + (number % across) * width,
    y: runs.y + Math.floor(number / across) * height,
    width,
    height,
  };
}
