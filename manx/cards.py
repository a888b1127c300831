"""Cards are the numbers 0 to 51, so a pile is `bytes`: immutable, and quick to slice and hash."""

from typing import TypeAlias

Card: TypeAlias = int
Pile: TypeAlias = bytes
"""Cards from the bottom up."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE = 0
KING = len(RANKS) - 1

NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
DECK = range(len(NAMES))


def rank_of(card: Card) -> int:
    return card % len(RANKS)


def names_of(pile: Pile) -> list[str]:
    return [NAMES[card] for card in pile]
