/** Answers with the game on air after each of `given`: a second, a line-up, and whether it ended. */
import { Director } from "../../../../web/static/stories/director.js";
import { answer, given } from "./exchange.js";

const director = new Director();

answer(
  given.map(({ second, lineup, ends }) => {
    if (ends) director.noteEnd(second * 1000);
    return director.choose(lineup, second * 1000)?.game ?? null;
  }),
);
