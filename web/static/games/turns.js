/** Shares each animation frame among the page's boards, so that many cannot make a long task. */

const BUDGET_MS = 4;

/** @type {Set<() => void>} In the order that they asked. */
const waiting = new Set();
let request = 0;

/** @param {() => void} work Done once, in the next frame that has time for it. */
export function takeTurn(work) {
  waiting.add(work);
  request ||= requestAnimationFrame(giveTurns);
}

/** @param {() => void} work */
export function giveUpTurn(work) {
  waiting.delete(work);
}

function giveTurns() {
  const end = performance.now() + BUDGET_MS;
  request = 0;
  try {
    for (const work of [...waiting]) {
      if (waiting.delete(work)) work();
      if (performance.now() > end) break;
    }
  } finally {
    if (waiting.size) request ||= requestAnimationFrame(giveTurns);
  }
}
