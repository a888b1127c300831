"""All that an outlook depends on. The judge's subprocess imports this, so it has no Django."""

from collections.abc import Sequence
from time import process_time
from typing import NamedTuple

from manx.cards import DECK
from manx.game import Game, Status
from manx.judge.outlook import Outlook, outlook
from manx.rulesets import RULESETS
from manx.solver import View


class Position(NamedTuple):
    """It names no game, so equal positions share their outlook."""

    ruleset: str
    view: View | None
    """None once the game has ended."""
    score: int

    @classmethod
    def of(cls, game: Game) -> "Position":
        view = View.of(game.board) if game.status is Status.PLAYING else None
        return cls(game.ruleset.name, view, game.score)


def judge(positions: Sequence[Position]) -> tuple[list[Outlook], float]:
    """Their outlooks, and the seconds of CPU that those took."""
    started = process_time()
    return list(map(outlook_of, positions)), process_time() - started


def outlook_of(position: Position) -> Outlook:
    """Some milliseconds of search, unless the game has ended."""
    ruleset, view, score = position
    if view is None:
        return Outlook(float(score == len(DECK)), score)
    return outlook(RULESETS[ruleset], view, score)
