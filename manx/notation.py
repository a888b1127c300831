"""Cards and moves as text. Output is canonical; input is taken as people type it."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable
from itertools import chain

from manx.cards import NAMES, Card, Pile
from manx.errors import InvalidInput
from manx.moves import SHIFTS, Action, Move

_ALL_MOVES: list[Move] = [*chain(*SHIFTS), *Action]
WRITTEN = {move: str(move) for move in _ALL_MOVES}
"""The canonical text of every move."""

_MOVES = {text: move for move, text in WRITTEN.items()}
_MOVES_IN_CAPITALS = {text.upper(): move for text, move in _MOVES.items()}
_CARDS = {name: card for card, name in enumerate(NAMES)}

# Phone keyboards put a variation selector after a suit, and turn a hyphen into a dash.
_SYMBOLS = str.maketrans("♣♦♥♠–—", "CDHS--", "\ufe0e\ufe0f")
_TEN = re.compile(r"^\s*10")


def parse_card(text: str) -> Card:
    card = _CARDS.get(text if text in _CARDS else _tidy(text))
    if card is None:
        raise InvalidInput(
            f"{reprlib.repr(text)} is not a card: write a rank and a suit, such as 9C or TH."
        )
    return card


def parse_pile(names: Iterable[str]) -> Pile:
    return bytes(map(parse_card, names))


def parse_move(text: str) -> Move:
    move = _MOVES.get(text) or _MOVES_IN_CAPITALS.get(_tidy(text))
    if move is None:
        raise InvalidInput(
            f"{reprlib.repr(text)} is not a move: write a card and a pile from 1 to 4 (9C-3), "
            "a card and the tail (9C-tail), deal, undo or resign."
        )
    return move


def _tidy(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).translate(_SYMBOLS).upper()
    return "".join(_TEN.sub("T", plain).split())
