"""Moves on a bare board, with no game around it: what searches and explanations share."""

from collections.abc import Iterable
from functools import partial
from itertools import accumulate
from typing import TypeAlias

from manx import rules
from manx.board import Board
from manx.cards import Card
from manx.moves import TAIL, Action, Move, Shift
from manx.rulesets import Ruleset

Line: TypeAlias = tuple[Move, ...]


def play(ruleset: Ruleset, board: Board, move: Move) -> Board:
    """The board after a shift or a deal."""
    if isinstance(move, Action):
        return rules.deal(ruleset, board)
    return rules.shift(ruleset, board, move)


def boards_along(ruleset: Ruleset, board: Board, moves: Iterable[Move]) -> list[Board]:
    """The board, and the one after each shift or deal."""
    return list(accumulate(moves, partial(play, ruleset), initial=board))


def shifts_of(ruleset: Ruleset, board: Board) -> list[Shift]:
    return [move for move in rules.legal_moves(ruleset, board) if isinstance(move, Shift)]


def under(board: Board, card: Card) -> Card | None:
    """The card that it lies on."""
    return next((pile[at - 1] for pile in board.piles if (at := pile.find(card)) > 0), None)


def base_of(board: Board, move: Shift) -> Card | None:
    """The card that it would go on. None for the tail or an empty pile."""
    return None if move.target == TAIL else next(reversed(board.piles[move.target]), None)


def is_join(ruleset: Ruleset, board: Board, move: Shift) -> bool:
    """Whether the card continues the run on top of its target."""
    base = base_of(board, move)
    return base is not None and ruleset.followers[base] == ruleset.kinds[move.card]
