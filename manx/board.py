"""Where the cards lie."""

from typing import NamedTuple

from manx.cards import DECK, Card, Pile
from manx.deal import shuffle
from manx.moves import PILES

RUNS_TO_WIN = 4
ALL_DEALS = len(DECK) // len(PILES) - 1


def deals_made(stock_size: int) -> int:
    return ALL_DEALS - stock_size // len(PILES)


class Board(NamedTuple):
    piles: tuple[Pile, ...]
    tail: Card | None
    stock: Pile
    """In dealing order."""
    runs: int
    """How many have been discarded."""

    @classmethod
    def from_seed(cls, seed: str) -> "Board":
        deck = shuffle(seed)
        return cls(tuple(deck[pile : pile + 1] for pile in PILES), None, deck[len(PILES) :], 0)

    @property
    def is_won(self) -> bool:
        return self.runs == RUNS_TO_WIN
