"""The one search that everything here uses: best first, over the shifts between two deals."""

from collections.abc import Hashable, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from manx import rules
from manx.board import Board
from manx.lines import Line
from manx.moves import Move, Shift
from manx.rulesets import Ruleset
from manx.solver.disorder import Disorder, Weights

Trail: TypeAlias = "tuple[Move, Trail] | None"
"""A line, latest move first. Linked, so that positions share the way to them."""


class Node(NamedTuple):
    board: Board
    length: int = 0
    trail: Trail = None

    @property
    def line(self) -> Line:
        moves = []
        trail = self.trail
        while trail:
            move, trail = trail
            moves.append(move)
        return tuple(reversed(moves))


class Stage:
    """Iterates over what shifts can reach from `starts`, which have one stock, tidiest first.

    Each start and each shift that is tried counts as one position, up to `limit`.
    """

    def __init__(
        self, ruleset: Ruleset, starts: Iterable[Node], weights: Weights, limit: int
    ) -> None:
        self._ruleset = ruleset
        self._starts = starts
        self._weights = weights
        self._limit = limit
        self.positions = 0
        self.is_exhausted = False
        """Whether every reachable position has been yielded. All proofs rest on this."""

    def __iter__(self) -> Iterator[Node]:
        ruleset, move_cost = self._ruleset, self._weights.move
        disorder = Disorder(ruleset, self._weights).of
        seen: set[Hashable] = set()
        # Ties go to the position found first, so the order never depends on a hash.
        queue: list[tuple[int, int, Board, int, Trail]] = []

        def reach(board: Board, length: int, trail: Trail) -> None:
            known = len(seen)
            seen.add(board if board.stock else _likeness(ruleset, board))
            if len(seen) > known:
                heappush(queue, (disorder(board) + move_cost * length, known, board, length, trail))

        for start in self._starts:
            if self.positions >= self._limit:
                return
            self.positions += 1
            reach(*start)

        while queue:
            _, _, board, length, trail = heappop(queue)
            yield Node(board, length, trail)
            for move in rules.legal_moves(ruleset, board):
                if isinstance(move, Shift):
                    if self.positions >= self._limit:
                        return
                    self.positions += 1
                    reach(rules.shift(ruleset, board, move), length + 1, (move, trail))
        self.is_exhausted = True


def _likeness(ruleset: Ruleset, board: Board) -> Hashable:
    """Equal for boards that play alike once nothing is left to deal.

    The order of the piles no longer matters, nor do suits where runs ignore them.
    """
    piles, tail, _, runs = board
    if ruleset.runs_in_suit:
        return runs, tail, *sorted(piles)
    kinds = ruleset.kinds
    return runs, tail if tail is None else kinds[tail], *sorted([p.translate(kinds) for p in piles])
