"""From a winning line to a shorter one."""

from manx.board import Board
from manx.rulesets import Ruleset
from manx.solver.search import Line
from manx.solver.solving import Verdict, sweep

SHORTEN_BUDGET = 100_000


def shorten(ruleset: Ruleset, board: Board, line: Line, budget: int = SHORTEN_BUDGET) -> Line:
    """A line that wins from `board`, as `line` must, and is no longer."""
    found = sweep(ruleset, board, budget)
    return min(line, found.line, key=len) if found.verdict is Verdict.WINNABLE else line
