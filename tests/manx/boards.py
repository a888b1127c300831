"""Boards as text, for tests that read like the table."""

from manx.board import Board
from manx.cards import NAMES, names_of
from manx.notation import parse_card, parse_pile


def board(piles, tail=None, stock="", runs=0):
    """`board("TD | 9C 8H | | 5S")`: piles from the bottom card up."""
    return Board(
        tuple(parse_pile(pile.split()) for pile in piles.split("|")),
        None if tail is None else parse_card(tail),
        parse_pile(stock.split()),
        runs,
    )


def shown(board):
    return {
        "piles": [names_of(pile) for pile in board.piles],
        "tail": None if board.tail is None else NAMES[board.tail],
        "stock": len(board.stock),
        "runs": board.runs,
    }
