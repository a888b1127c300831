"""What a finished game was worth at each move, and where the win went."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from manx import rules
from manx.board import Board
from manx.game import Game, UndoPolicy
from manx.moves import Action, Move
from manx.rulesets import Ruleset
from manx.solver.search import Line
from manx.solver.solving import Solution, Verdict, solve

REVIEW_BUDGET = 1_000_000
_FIRST_TRY = 20_000


class Review(NamedTuple):
    """Position `n` is the board after `n` moves, undos included; move `n` leads to it."""

    points: tuple[int, ...]
    """For each position, from 0."""
    last_winnable: int | None
    """The last position known to be winnable, leaving out those that were taken back."""
    line: Line
    """Wins from there."""
    losing_move: int | None
    """The move from there to a position proven unwinnable, if there is such a proof."""
    final: Verdict
    """On the position in which the game ended."""
    positions: int
    """How much of the budget was spent."""


def review(
    seed: str,
    ruleset: Ruleset,
    moves: Iterable[Move],
    budget: int = REVIEW_BUDGET,
    progress: Callable[[float], object] = lambda share: None,
) -> Review:
    """`progress` is told the share of the budget that is spent, and last of all 1."""
    points, path = _replay(seed, ruleset, moves)

    # Whatever leads to a winnable position is winnable, so the path has one edge to look for.
    # Steps up to `won` are known to be winnable, and those from `lost` on to be unwinnable.
    won, lost = -1, len(path)
    line: Line = ()
    spent = 0
    allowance = _FIRST_TRY
    while won + 1 < lost and spent < budget:
        before = spent
        doubt = lost  # Bisect, taking `unknown` for a loss until a larger allowance says better.
        while won + 1 < doubt and spent < budget:
            step = (won + doubt) // 2 if spent else len(path) - 1
            solution: Solution = solve(ruleset, path[step].board, min(allowance, budget - spent))
            spent += solution.positions
            progress(spent / budget)
            if solution.verdict is Verdict.WINNABLE:
                won, line = step, solution.line
            else:
                doubt = step
                if solution.verdict is Verdict.UNWINNABLE:
                    lost = step
        if spent == before:
            break
        allowance *= 4

    progress(1.0)
    is_lost = lost < len(path)
    final = Verdict.WINNABLE if won == len(path) - 1 else Verdict.UNKNOWN
    return Review(
        points=points,
        last_winnable=path[won].last if won >= 0 else None,
        line=line,
        losing_move=path[won].last + 1 if is_lost and 0 <= won == lost - 1 else None,
        final=Verdict.UNWINNABLE if is_lost else final,
        positions=spent,
    )


class _Step(NamedTuple):
    board: Board
    last: int
    """The last position at which the game stood here; an undo may have brought it back."""


def _replay(
    seed: str, ruleset: Ruleset, moves: Iterable[Move]
) -> tuple[tuple[int, ...], list[_Step]]:
    """The points of every position, and the path that is left without what was taken back."""
    # Free undo allows all that the other policies do.
    game = Game.start(seed, ruleset, UndoPolicy.FREE)
    points = [rules.points(ruleset, game.board)]
    path = [_Step(game.board, 0)]
    for move in moves:
        game = game.play(move)
        points.append(rules.points(ruleset, game.board))
        if move is Action.UNDO:
            del path[-2:]
        if move is not Action.RESIGN:
            path.append(_Step(game.board, game.moves))
    return tuple(points), path
