"""The examples on the rules page. The engine plays each move, so none can break a rule."""

from typing import Any

from games import frames
from manx.board import Board
from manx.game import Game, UndoPolicy
from manx.notation import parse_card, parse_move, parse_pile
from manx.rulesets import MANX


def illustrate(piles: str, move: str, *, tail: str = "", stock: str = "") -> dict[str, Any]:
    """The positions before and after `move`. A `|` separates the piles."""
    before = Board(
        piles=tuple(parse_pile(pile.split()) for pile in piles.split("|")),
        tail=parse_card(tail) if tail else None,
        stock=parse_pile(stock.split()),
        runs=0,
    )
    after = Game(MANX, UndoPolicy.OFF, before).play(parse_move(move)).board
    return {"move": move, "before": frames.Board.of(before), "after": frames.Board.of(after)}


DIAGRAMS = {
    "build": illustrate("4S 9C | KD | 2C TH | 6D", "9C-3"),
    "group": illustrate("QD 8S 7H 6H | 3C | JS 9D | KC", "8S-3"),
    "wrap": illustrate("5D KS QS | 8C AH | 4H | TC", "KS-2"),
    "tail": illustrate("7S 2D | 8S | QH | 5C", "2D-tail"),
    "deal": illustrate("9H 8H | | QC | 4S 3S", "deal", tail="KD", stock="2C JD 7S TH"),
    "run": illustrate("KH QH JH TH 9H 8H 7H 6H 5H 4H | 9S 3H 2H AH | JC | 6D", "3H-1"),
}
