/** Answers with what the page expects at each frame, while the few moves before it are waiting. */
import { Forecast } from "../../../../web/static/games/forecast.js";
import { History } from "../../../../web/static/games/history.js";
import { foresee } from "../../../../web/static/games/prospect.js";
import { answer, given } from "./exchange.js";

const WAITING = 3;

const forecast = new Forecast(given.rules);

answer(
  given.games.flatMap(({ frames, undo }) => {
    const history = new History(frames[0]);
    return frames.map(({ seq }) => {
      if (seq > WAITING) history.add(frames[seq - WAITING]);
      const moves = frames.slice(history.head.seq + 1, seq + 1).map(({ move }) => move);
      const { position, legal, score, state } = foresee(history, moves, forecast, undo);
      return { position, legal: legal.toSorted(), score, state };
    });
  }),
);
