"""The fewest moves that win an endgame, proven by iterative deepening."""

from collections.abc import Hashable

from manx import rules
from manx.board import RUNS_TO_WIN, Board
from manx.lines import Line, is_join, shifts_of
from manx.rulesets import Ruleset


class OutOfBudget(Exception):
    """Nothing is proven either way."""


def joins_left(ruleset: Ruleset, board: Board) -> int:
    """No win is shorter: each run needs twelve joins, and a move makes one at the most."""
    return (rules.RUN_LENGTH - 1) * RUNS_TO_WIN + board.runs - rules.points(ruleset, board)


class Prover:
    """For boards with no stock. What it has ruled out for one, it remembers for the next."""

    def __init__(self, ruleset: Ruleset, budget: int) -> None:
        self._ruleset = ruleset
        self._budget = budget
        self._too_few: dict[Hashable, int] = {}

    def shortest_win(self, board: Board, most: int) -> Line | None:
        """None if every win takes more than `most` moves."""
        for moves in range(joins_left(self._ruleset, board), most + 1):
            if (line := self.win_within(board, moves)) is not None:
                return line
        return None

    def win_within(self, board: Board, moves: int) -> Line | None:
        if board.is_won:
            return ()
        spare = moves - joins_left(self._ruleset, board)
        key = board.tail, *sorted(board.piles)  # With nothing to deal, their order plays no part.
        if spare < 0 or self._too_few.get(key, 0) >= moves:
            return None
        for move in shifts_of(self._ruleset, board):
            if not spare and not is_join(self._ruleset, board, move):
                continue
            self._budget -= 1
            if self._budget < 0:
                raise OutOfBudget
            rest = self.win_within(rules.shift(self._ruleset, board, move), moves - 1)
            if rest is not None:
                return move, *rest
        self._too_few[key] = moves
        return None
