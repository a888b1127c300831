"""What a player can do."""

from enum import StrEnum
from typing import NamedTuple, TypeAlias

from manx.cards import DECK, NAMES, Card

PILES = range(4)
TAIL = len(PILES)
"""The target that follows the piles' indexes."""


class Shift(NamedTuple):
    """A card, with all that lies on it, to a pile (counted from 0) or to the tail."""

    card: Card
    target: int

    def __str__(self) -> str:
        return f"{NAMES[self.card]}-{'tail' if self.target == TAIL else self.target + 1}"


class Action(StrEnum):
    DEAL = "deal"
    UNDO = "undo"
    RESIGN = "resign"


Move: TypeAlias = Shift | Action

SHIFTS = tuple(tuple(Shift(card, target) for target in (*PILES, TAIL)) for card in DECK)
"""Every shift, as `SHIFTS[card][target]`: looking one up is much quicker than making it."""
