"""What the solver found, as clients get it."""

from itertools import pairwise
from typing import Annotated

import msgspec

from analysis import models, selectors
from common.shapes import about, shaped
from deals.models import Appraisal
from games import shapes as games
from games.history import history_of
from games.models import Game
from manx.cards import DECK
from manx.moves import PILES
from manx.solver import Difficulty, Verdict
from tournaments.models import Tournament


class Analysis(msgspec.Struct):
    """Position `n` is frame `n`. What follows `progress` is filled in once it is `done`."""

    game: str
    status: models.Analysis.Status
    progress: Annotated[float, about("From 0 to 1.")]
    points: Annotated[list[int], about("Of each position. The score is their running maximum.")]
    last_winnable: Annotated[int | None, about("The last position that is known to be winnable.")]
    line: Annotated[list[str], about("Wins from there.")]
    losing_move: Annotated[int | None, about("The `seq` that lost the game, if that is proven.")]
    verdict: Annotated[Verdict, about("On the position in which the game ended.")]


class Hint(msgspec.Struct):
    seq: Annotated[int, about("The position that it is for.")]
    move: Annotated[str, about("`resign` if no way to more points was found.")]


class DeadEnd(msgspec.Struct):
    seq: Annotated[int, about("The position that it is for.")]
    dead_end: Annotated[bool, about("True only when proven. False proves nothing.")]


class Stage(msgspec.Struct):
    """A game from one deal up to the next."""

    first: Annotated[int, about("The `seq` of the deal, or 0.")]
    last: int
    score: Annotated[int, about("At `last`.")]


class Side(msgspec.Struct):
    game: games.Game
    stages: Annotated[list[Stage], about("Number `n` follows `n` deals.")]


class Comparison(msgspec.Struct):
    sides: Annotated[list[Side], about("This game, then its rival.")]


class Deal(msgspec.Struct):
    """A deal that was not in the pool is measured when first asked for; until then, nulls."""

    verdict: Verdict | None
    difficulty: Difficulty | None
    wins: Annotated[int | None, about("By players blind to the stock.")]
    attempts: int | None
    par: Annotated[int | None, about("Moves in the shortest known win.")]


def show_analysis(analysis: models.Analysis) -> Analysis:
    return shaped(Analysis, analysis, game=analysis.game_id, verdict=analysis.final)


def show_comparison(game: Game, rival: Game, viewer: int | None) -> Comparison:
    return Comparison(
        [Side(each, _stages(each.id)) for each in games.show_games([game, rival], viewer)]
    )


def show_deal(tournament: Tournament, appraisal: Appraisal) -> Deal:
    if not appraisal.verdict:
        return Deal(None, None, None, None, None)
    return shaped(Deal, appraisal, par=selectors.par_of(tournament, appraisal))


def _stages(game_id: str) -> list[Stage]:
    """One for the start, and one for each deal that was not taken back.

    Those before the position that a game began from are empty.
    """
    states = list(history_of(game_id).states())
    firsts: list[int] = []
    for state in states:
        stages = (len(DECK) - len(state.game.board.stock)) // len(PILES)
        firsts = (firsts + [state.seq] * stages)[:stages]
    ends = [
        (first, max(following - 1, first)) for first, following in pairwise([*firsts, len(states)])
    ]
    return [Stage(first, last, states[last].game.score) for first, last in ends]
