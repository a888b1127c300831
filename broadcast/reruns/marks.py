"""An entry's result so far as one number, so that a large field sorts at once. Pure."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from manx.cards import DECK
from tournaments.ranking import TIE_BREAKS

Mark: TypeAlias = int
"""In the order of `tournaments.ranking`: lower is better, and equal marks share a rank."""

_BITS = {"score_move": 16, "score_ms": 32}
_SCORE_SHIFT = sum(_BITS.values())

START: Mark = len(DECK) << _SCORE_SHIFT
ABSENT: Mark = (len(DECK) + 1) << _SCORE_SHIFT
"""Of an entry that has no rank."""


class Result(NamedTuple):
    score: int
    score_move: int
    score_ms: int


def mark_of(result: Result, tournament_format: str) -> Mark:
    mark = len(DECK) - result.score
    for name in TIE_BREAKS[tournament_format]:
        mark = mark << _BITS[name] | getattr(result, name)
    return mark


def result_of(mark: Mark, tournament_format: str) -> Result:
    first, second = TIE_BREAKS[tournament_format]
    tie_breaks = divmod(mark % (1 << _SCORE_SHIFT), 1 << _BITS[second])
    return Result(*scores_of([mark]), **dict(zip((first, second), tie_breaks, strict=True)))


def scores_of(marks: Sequence[Mark]) -> list[int]:
    most = len(DECK)
    return [most - (mark >> _SCORE_SHIFT) for mark in marks]


class Ladder:
    """The marks of a whole field, in order."""

    def __init__(self, marks: Sequence[Mark], tournament_format: str) -> None:
        self._format = tournament_format
        self.marks = sorted(marks)
        del self.marks[bisect_left(self.marks, ABSENT) :]

    def rank(self, mark: Mark) -> int:
        return bisect_left(self.marks, mark) + 1

    def spread(self) -> list[int]:
        """How many have each score, from 0 to 52."""
        tops = [(len(DECK) - score) << _SCORE_SHIFT for score in range(len(DECK) + 1)]
        return [self.rank(top + (1 << _SCORE_SHIFT)) - self.rank(top) for top in tops]

    def decided_by(self, mark: Mark) -> str | None:
        """The last tie-break that it takes to part it from the nearest marks on either side."""
        ahead, behind = bisect_left(self.marks, mark), bisect_right(self.marks, mark)
        nearest = self.marks[max(ahead - 1, 0) : ahead] + self.marks[behind : behind + 1]
        first, second = TIE_BREAKS[self._format]
        for name, shift in (second, _BITS[second]), (first, _SCORE_SHIFT):
            if any(other >> shift == mark >> shift for other in nearest):
                return name
        return None
