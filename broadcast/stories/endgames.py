"""Where a game met its dead end. It runs in the solver's subprocess, so it needs only `manx`."""

from bisect import bisect_left
from collections.abc import Sequence

from manx.board import Board
from manx.rulesets import Ruleset
from manx.solver import is_dead_end


def first_dead_end(ruleset: Ruleset, boards: Sequence[Board], score: int) -> int | None:
    """None unless the last position is one. Only undo leaves a dead end, so it can bisect."""
    if not is_dead_end(ruleset, boards[-1], score):
        return None
    return bisect_left(boards[:-1], True, key=lambda board: is_dead_end(ruleset, board, score))
