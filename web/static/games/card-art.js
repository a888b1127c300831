/**
 * Our deck, drawn as SVG. Ranks are strokes too, so a card looks the same whatever the fonts.
 *
 * @import { Card } from "../common/protocol.js"
 */

/** @type {Record<string, string>} Each fills a square of 20. */
const SUITS = {
  C: "M10 0a4.4 4.4 0 0 1 2.6 7.95L11.5 9.6a4.4 4.4 0 1 1-.4 3.4c0 3 .8 5.2 2.5 7H6.4c1.7-1.8 2.5-4 2.5-7a4.4 4.4 0 1 1-.4-3.4L7.4 7.95A4.4 4.4 0 0 1 10 0Z",
  D: "M10 0q3.5 5.8 8.2 10Q13.5 14.2 10 20 6.5 14.2 1.8 10 6.5 5.8 10 0Z",
  H: "M10 19.6C4.5 14.5.5 11.3.5 6.3.5 3.2 2.7.9 5.4.9c2 0 3.7 1.2 4.6 3.4C10.9 2.1 12.6.9 14.6.9c2.7 0 4.9 2.3 4.9 5.4 0 5-4 8.2-9.5 13.3Z",
  S: "M10 0c4.2 4.8 8.8 7.6 8.8 11.9 0 2.5-1.8 4.2-4 4.2-1.6 0-3-.8-3.9-2.1.1 2.4.9 4.3 2.5 6H6.6c1.6-1.7 2.4-3.6 2.5-6-.9 1.3-2.3 2.1-3.9 2.1-2.2 0-4-1.7-4-4.2C1.2 7.6 5.8 4.8 10 0Z",
};

/** @type {Record<string, string>} Each is 14 high, and 10 wide but for the ten. */
const RANKS = {
  A: "M0 14 5 0l5 14M1.8 9.8h6.4",
  2: "M.8 3.4C1.1 1.3 2.7 0 5 0s4.1 1.5 4.1 3.8C9.1 7.3 3.5 9.8.8 14h8.7",
  3: "M1.2 0h7.6L4.2 5.5c3-.3 5.2 1.5 5.2 4.2S7.4 14 4.9 14C3 14 1.4 13.1.6 11.6",
  4: "M7.4 14V0L0 10.2h10",
  5: "M8.6 0H2l-.7 6.3c1-.8 2.2-1.2 3.6-1.2 2.6 0 4.4 1.8 4.4 4.4S7.4 14 4.8 14C3 14 1.5 13.2.7 11.8",
  6: "M6.5 0C3.5 2.8.6 6.3.6 9.6a4.4 4.4 0 1 0 8.8 0 4.4 4.4 0 0 0-8.2-2.2",
  7: "M.5 0h9l-6 14",
  8: "M5 6.3A3.6 3.15 0 0 1 5 0a3.6 3.15 0 0 1 0 6.3A4.3 3.85 0 0 0 5 14a4.3 3.85 0 0 0 0-7.7Z",
  9: "M3.5 14c3-2.8 5.9-6.3 5.9-9.6a4.4 4.4 0 1 0-8.8 0 4.4 4.4 0 0 0 8.2 2.2",
  T: "M0 2l2.5-2v14M7 4a3.6 4 0 0 1 7.2 0v6A3.6 4 0 0 1 7 10Z",
  J: "M4 0h4.5v10a3.8 4 0 0 1-7.5 1",
  Q: "M0 5a4.8 5 0 0 1 9.6 0v4A4.8 5 0 0 1 0 9ZM5.5 9.8l4.7 5",
  K: "M1 0v14M9 0 1 8.5M4 5.8 9.5 14",
};

/** @type {Record<string, [number, number][]>} Pips: a column (0 to 2), and a height (0 to 1). */
const PIPS = (() => {
  const rows = (/** @type {number[]} */ columns, /** @type {number[]} */ ...heights) =>
    heights.flatMap((height) =>
      columns.map((at) => /** @type {[number, number]} */ ([at, height])),
    );
  const [middle, sides] = [[1], [0, 2]];
  return {
    2: rows(middle, 0.1, 0.9),
    3: rows(middle, 0, 0.5, 1),
    4: rows(sides, 0.1, 0.9),
    5: [...rows(sides, 0.05, 0.95), ...rows(middle, 0.5)],
    6: rows(sides, 0, 0.5, 1),
    7: [...rows(sides, 0, 0.5, 1), ...rows(middle, 0.25)],
    8: [...rows(sides, 0, 0.5, 1), ...rows(middle, 0.25, 0.75)],
    9: [...rows(sides, 0, 1 / 3, 2 / 3, 1), ...rows(middle, 0.5)],
    T: [...rows(sides, 0, 1 / 3, 2 / 3, 1), ...rows(middle, 1 / 6, 5 / 6)],
  };
})();

const COURT_CAT = `
  <path d="M17 100c1-16 10-25 20-28h26c10 3 19 12 20 28Z"/>
  <path class="art-gold" d="M30 70h40l2 7q-22 9-44 0Z"/>
  <path class="art-edged" d="M22 42c-3-9-3-20 0-29 8 2 14 6 18 12q10-2 20 0c4-6 10-10 18-12 3 9 3 20 0 29q3 5 3 11c0 14-14 23-31 23S19 67 19 53q0-6 3-11Z"/>
  <path class="art-gold" d="M29 47c4-7 15-6 15 3-5 5-13 4-15-3Zm42 0c-4-7-15-6-15 3 5 5 13 4 15-3Z"/>
  <path d="M37 43c-3 2-3 8 0 10 3-2 3-8 0-10Zm26 0c-3 2-3 8 0 10 3-2 3-8 0-10Z"/>
  <path class="art-paper" d="M46 57h8l-4 5Zm-20-37q6 2 9 7-5 3-8 7-2-7-1-14Zm48 0q-6 2-9 7 5 3 8 7 2-7 1-14Z"/>
  <path class="art-line" d="M42 65q6 3 8-4 2 7 8 4M34 59l-11 0M35 63l-9 4M66 59l11 0M65 63l9 4"/>`;

/** @type {Record<string, string>} */
const HATS = {
  J: "M33 31q3-13 17-13t17 13q-17-5-34 0ZM52 18C52 8 60 1 71 1c-1 9-8 16-19 17Z",
  Q: "M35 31l-1-11 9 4 7-10 7 10 9-4-1 11q-15-4-30 0ZM50 5a3.5 3.5 0 1 0 .01 0ZM33 13a3 3 0 1 0 .01 0ZM67 13a3 3 0 1 0 .01 0Z",
  K: "M35 32 30 5l11 10 9-15 9 15L70 5l-5 27q-15-4-30 0Z",
};

/** @typedef {{ path: string, x: number, y: number, scale: number, isStroke?: boolean }} Shape */

/** These two are in the units of an index's drawing. */
export const INDEX_HEIGHT = 24;
export const RANK_STROKE = 2.5;

/**
 * @param {string} suit
 * @param {number} x Of its centre.
 * @param {number} y
 * @param {number} size
 * @returns {Shape}
 */
export const suitShape = (suit, x, y, size) => ({
  path: SUITS[suit],
  x: x - size / 2,
  y: y - size / 2,
  scale: size / 20,
});

/**
 * Rank and suit side by side, as on a card's top edge.
 * @param {Card} card
 * @param {Card[]} [fold] A stretch that ends with `card`, to be named whole: "K–5♠".
 */
export function indexShapes(card, fold) {
  /** @type {Shape[]} */
  const shapes = [];
  let x = 5;
  const stroke = (/** @type {string} */ path, /** @type {number} */ width) => {
    shapes.push({ path, x, y: 5.5, scale: 1, isStroke: true });
    x += width + 3.5;
  };
  const rank = (/** @type {Card} */ [name]) => stroke(RANKS[name], name === "T" ? 14 : 10);
  if (fold) {
    rank(fold[0]);
    stroke("M.5 7.5h3", 4);
  }
  rank(card);
  // Where runs need not be in suit, a fold may have several.
  if (!fold?.some(([, suit]) => suit !== card[1]))
    shapes.push(suitShape(card[1], x + 7, 12.5, 15.5));
  return { shapes, width: x + 16 };
}

/** @param {Shape} shape */
function markup({ path, x, y, scale, isStroke }) {
  const pen = isStroke ? ` class="art-rank" stroke-width="${RANK_STROKE}"` : "";
  return `<path${pen} d="${path}" transform="translate(${x} ${y}) scale(${scale})"/>`;
}

/** @type {(...place: Parameters<typeof suitShape>) => string} */
const pip = (...place) => markup(suitShape(...place));

/**
 * @param {Card} card
 * @param {Card[]} [fold]
 */
export function indexArt(card, fold) {
  const { shapes, width } = indexShapes(card, fold);
  const art = shapes.map(markup).join("");
  return `<svg class="card-index" data-suit="${card[1]}" viewBox="0 0 ${width} ${INDEX_HEIGHT}" aria-hidden="true">${art}</svg>`;
}

/**
 * What lies below the index.
 * @param {Card} card
 * @param {boolean} plain One large suit, for small cards and large print.
 */
export function bodyArt([rank, suit], plain) {
  let art;
  if (plain) {
    art = pip(suit, 50, 50, 72);
  } else if (rank in HATS) {
    const badge = `<g class="art-paper">${pip(suit, 50, 91, 13)}</g>`;
    art = `${COURT_CAT}<path class="art-gold art-edged" d="${HATS[rank]}"/>${badge}`;
  } else if (rank in PIPS) {
    const size = PIPS[rank].length > 8 ? 21 : 25;
    const [top, span] = [size / 2 + 2, 96 - size];
    art = PIPS[rank].map(([at, down]) => pip(suit, 24 + at * 26, top + down * span, size)).join("");
  } else {
    art = `<circle class="art-ring" cx="50" cy="50" r="41"/>${pip(suit, 50, 50, 52)}`;
  }
  return `<svg class="card-body" data-suit="${suit}" viewBox="0 0 100 100" aria-hidden="true">${art}</svg>`;
}
