"""Can a position be won, by a player who knows the stock?"""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from manx import rules
from manx.board import Board
from manx.lines import Line
from manx.moves import PILES, Action
from manx.rulesets import Ruleset
from manx.solver.disorder import ENDING, OPENING, Weights
from manx.solver.search import Node, Stage

SOLVE_BUDGET = 600_000
MAX_STAGE = 600_000
"""The most positions in one stage, whatever the budget. This is what bounds memory."""

_FIRST_WIDTH = 400
_ENDING_WIDTHS = 10
"""The stage after the last deal gets as many positions as this many others."""


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class Solution(NamedTuple):
    verdict: Verdict
    line: Line
    """The moves that win; empty unless the verdict is `winnable`."""
    positions: int
    """How much of the budget was spent."""


def solve(ruleset: Ruleset, board: Board, budget: int = SOLVE_BUDGET) -> Solution:
    """Sweep ever wider, until a win is found, nothing is left to try or the budget is spent."""
    if board.is_won:
        return Solution(Verdict.WINNABLE, (), 0)
    spent = 0
    # With one stage to go, a wider sweep would only repeat the narrower one.
    allowance = _FIRST_WIDTH * _widths(board) if board.stock else budget
    while spent < budget:
        left = budget - spent
        # Two sweeps that are too narrow are worth less than one that takes all that is left.
        is_last = 3 * allowance > left or allowance > MAX_STAGE
        verdict, line, positions = sweep(ruleset, board, left if is_last else allowance)
        spent += positions
        if verdict is not Verdict.UNKNOWN:
            return Solution(verdict, line, spent)
        if is_last:
            break
        allowance *= 2
    return Solution(Verdict.UNKNOWN, (), spent)


def sweep(
    ruleset: Ruleset,
    board: Board,
    budget: int,
    opening: Weights = OPENING,
    ending: Weights = ENDING,
) -> Solution:
    """Search once through the stock: each stage starts from a deal on all that the last visited."""
    starts: Iterable[Node] = [Node(board)]
    spent = 0
    is_complete = True
    for deals_left in range(_deals(board), 0, -1):
        width = (budget - spent) // (deals_left + _ENDING_WIDTHS)
        stage = Stage(ruleset, starts, opening, min(width, MAX_STAGE))
        starts = [
            Node(rules.deal(ruleset, visited), length + 1, (Action.DEAL, trail))
            for visited, length, trail in stage
        ]
        spent += stage.positions
        is_complete &= stage.is_exhausted

    stage = Stage(ruleset, starts, ending, min(budget - spent, MAX_STAGE))
    for node in stage:
        if node.board.is_won:
            return Solution(Verdict.WINNABLE, node.line, spent + stage.positions)
    verdict = Verdict.UNWINNABLE if is_complete and stage.is_exhausted else Verdict.UNKNOWN
    return Solution(verdict, (), spent + stage.positions)


def _deals(board: Board) -> int:
    return len(range(0, len(board.stock), len(PILES)))


def _widths(board: Board) -> int:
    return _deals(board) + _ENDING_WIDTHS
