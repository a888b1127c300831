"""The order of a tournament's entries. Pure."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, Literal, Protocol, TypeAlias, TypeVar

T = TypeVar("T")

TieBreak: TypeAlias = Literal["score_move", "score_ms"]
Key: TypeAlias = tuple[int, int, int]
"""Lower is better."""
Place: TypeAlias = tuple[int, int, int, int]
"""A point in the standings: the score, the two tie-breaks, and the player."""

SCORES = range(53)
TIE_BREAKS: dict[str, tuple[TieBreak, TieBreak]] = {
    "sealed": ("score_move", "score_ms"),
    "race": ("score_ms", "score_move"),
}


class Scored(Protocol):
    @property
    def score(self) -> int: ...
    @property
    def score_move(self) -> int: ...
    @property
    def score_ms(self) -> int: ...


def key_for(tournament_format: str) -> Callable[[Scored], Key]:
    first, second = TIE_BREAKS[tournament_format]
    return lambda entry: (-entry.score, getattr(entry, first), getattr(entry, second))


def key_of(place: Place) -> Key:
    score, first, second, _ = place
    return -score, first, second


def ranked(entries: Iterable[T], key: Callable[[T], object]) -> Iterator[tuple[int, T]]:
    """Each with its rank. Those with equal keys share one: 1, 2, 2, 4."""
    rank, previous = 0, None
    for place, entry in enumerate(entries, 1):
        if (current := key(entry)) != previous:
            rank, previous = place, current
        yield rank, entry


class Ladder(Generic[T]):
    """Answers by bisection for entries that are in order already."""

    def __init__(self, entries: Sequence[T], key: Callable[[T], Key]) -> None:
        self.entries = entries
        self._key = key

    def ahead_of(self, key: tuple[int, ...]) -> int:
        """How many are better than any whose key begins like this."""
        return bisect_left(self.entries, key, key=self._key)

    def rank(self, entry: T) -> int:
        return 1 + self.ahead_of(self._key(entry))

    def spread(self) -> list[int]:
        """How many have each score, from 0 to 52."""
        with_more = [len(self.entries), *(self.ahead_of((-score,)) for score in SCORES)]
        return [at_least - more for at_least, more in pairwise(with_more)]

    def decided_by(self, entry: T, tournament_format: str) -> TieBreak | None:
        """The last tie-break that it takes to part it from another entry with its score."""
        key, (first, second) = self._key(entry), TIE_BREAKS[tournament_format]
        on_score, on_first, tied = (self._alike(*key[:length]) for length in (1, 2, 3))
        return second if on_first > tied else first if on_score > tied else None

    def _alike(self, *part: int) -> int:
        return self.ahead_of((*part[:-1], part[-1] + 1)) - self.ahead_of(part)
