"""How far a board looks from a win. It orders the search, and never rules a position out."""

from enum import IntEnum
from functools import cache
from operator import getitem
from typing import NamedTuple

from manx.board import Board
from manx.cards import DECK, KING, Card, Pile, rank_of
from manx.rulesets import Ruleset


class Weights(NamedTuple):
    """What each flaw costs. Only the ratios matter."""

    off_suit: int
    """A card on the next higher rank that does not continue its run."""
    wrap: int
    """A king on an ace, or an ace on a king."""
    first_break: int
    """A break is a card that does not build on the one under it; each pile counts its own."""
    second_break: int
    later_break: int
    pile: int
    """A pile that is not empty."""
    no_king: int
    """A pile whose bottom card is not a king."""
    tail: int
    """A card in the tail."""
    move: int
    """Each move played on the way here."""


# Fitted by an evolution strategy on random deals.
OPENING = Weights(40, 41, 58, 72, 100, 38, 25, 73, 20)
"""While there is a stock."""
ENDING = Weights(58, 26, 35, 70, 60, 11, 10, 37, 5)
"""Once the stock is empty."""


class _Joint(IntEnum):
    IN_RUN = 0
    OFF_SUIT = 1
    WRAP = 2
    BREAK = 3


class Disorder(dict[Pile, int]):
    """Scores boards. A move changes two piles at the most, so it remembers each pile's cost."""

    def __init__(self, ruleset: Ruleset, weights: Weights) -> None:
        super().__init__({b"": 0})
        self.weights = weights
        self._joints_on = _joints(ruleset).__getitem__

    def of(self, board: Board) -> int:
        (first, second, third, fourth), tail, _, _ = board
        piles = self[first] + self[second] + self[third] + self[fourth]
        return piles if tail is None else piles + self.weights.tail

    def __missing__(self, pile: Pile) -> int:
        off_suit, wrap, first_break, second_break, later_break, cost, no_king, _, _ = self.weights
        count = bytes(map(getitem, map(self._joints_on, pile), pile[1:])).count
        cost += off_suit * count(_Joint.OFF_SUIT) + wrap * count(_Joint.WRAP)
        if breaks := count(_Joint.BREAK):
            cost += first_break
            if breaks > 1:
                cost += second_break + later_break * (breaks - 2)
        if rank_of(pile[0]) != KING:
            cost += no_king
        self[pile] = cost
        return cost


@cache
def _joints(ruleset: Ruleset) -> list[bytes]:
    """`[base][card]`: how `card` lies on `base`."""

    def joint(base: Card, card: Card) -> _Joint:
        if not ruleset.builds[card][base]:
            return _Joint.BREAK
        if ruleset.followers[base] == ruleset.kinds[card]:
            return _Joint.IN_RUN
        return _Joint.OFF_SUIT if rank_of(base) == rank_of(card) + 1 else _Joint.WRAP

    return [bytes(joint(base, card) for card in DECK) for base in DECK]
