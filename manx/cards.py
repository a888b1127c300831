"""Cards are the numbers 0 to 51, so a pile is `bytes`: immutable, and quick to slice and hash."""

from typing import TypeAlias

Card: TypeAlias = int
Pile: TypeAlias = bytes
"""Cards from the bottom up."""
Words: TypeAlias = tuple[str | Card, ...]
"""Text in pieces, so that a table can draw the cards in it."""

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


def in_text(words: Words) -> str:
    return "".join(part if isinstance(part, str) else NAMES[part] for part in words)
