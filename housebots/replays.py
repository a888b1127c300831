"""A pacer's moves, folded as a game's are."""

from deals.visibility import DealKind
from games.events import Moved, Started
from games.state import Origin, State, replay, start
from housebots.models import PacerGame
from journal.events import Logged
from manx.game import UndoPolicy

_MOVE_MS = 1_500


def states_of(game: PacerGame) -> list[State]:
    terms = Started(0, "", game.ruleset, UndoPolicy.OFF, starts_ms=0, deadline_ms=None)
    origin = Origin("", terms, DealKind.PRACTICE, created_ms=0)
    events = [Logged(seq, seq * _MOVE_MS, Moved(move)) for seq, move in enumerate(game.moves, 1)]
    return list(replay(start(origin, game.seed), events))
