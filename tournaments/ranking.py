"""The order of a tournament's entries. Pure."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeAlias, TypeVar

T = TypeVar("T")

Key: TypeAlias = tuple[int, int, int]
"""Lower is better."""

TIE_BREAKS = {"sealed": ("score_move", "score_ms"), "race": ("score_ms", "score_move")}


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


def ranked(in_order: Iterable[T], key: Callable[[T], object]) -> Iterator[tuple[int, T]]:
    """Each with its rank. Those with equal keys share one: 1, 2, 2, 4."""
    rank, previous = 0, None
    for place, entry in enumerate(in_order, 1):
        if (current := key(entry)) != previous:
            rank, previous = place, current
        yield rank, entry
