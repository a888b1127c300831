"""What a beginner plays, and the habits that the lessons teach. Each looks only at the table."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from typing import TypeAlias

from manx import rules
from manx.board import Board
from manx.cards import Card
from manx.lines import Line, base_of, is_join, play, shifts_of, under
from manx.moves import TAIL, Action, Move, Shift
from manx.rulesets import MANX

Idea: TypeAlias = tuple[Shift, ...]
"""A move, or a few that belong together."""
Habit: TypeAlias = Callable[[Board, list[Idea]], list[Idea]]
"""From the ideas that a player would pick among, to those left once they have the habit."""


def first_ideas(board: Board) -> list[Idea]:
    """A beginner builds if they can, or else moves a card out of the way. With none, they deal."""
    moves = builds(board) or [
        move
        for move in shifts_of(MANX, board)
        if under(board, move.card) is not None and is_loose(board, move.card)
    ]
    return [(move,) for move in moves]


def move_over(board: Board, ideas: list[Idea]) -> list[Idea]:
    """Split a sequence, to take cards over to their own suit."""
    joins = (move for move in shifts_of(MANX, board) if is_join(MANX, board, move))
    return [(move,) for move in joins if not is_loose(board, move.card)] or ideas


def swap_suits(board: Board, ideas: list[Idea]) -> list[Idea]:
    """Set the wrong suit aside, put the right one in its place, and build the first again."""
    return ideas if builds(board) else list(_swaps(board)) or ideas


def own_suit_first(board: Board, ideas: list[Idea]) -> list[Idea]:
    return best(ideas, lambda idea: rules.points(MANX, after(board, idea)))


def look_underneath(board: Board, ideas: list[Idea]) -> list[Idea]:
    """Prefer a move that leads to another."""
    return best(ideas, lambda idea: bool(builds(after(board, idea))))


def save_the_tail(board: Board, ideas: list[Idea]) -> list[Idea]:
    """Use it only where that leads to another move."""
    return [idea for idea in ideas if idea[-1].target != TAIL or builds(after(board, idea))]


TAUGHT: tuple[Habit, ...] = (own_suit_first, move_over, look_underneath, save_the_tail, swap_suits)


def lines_that_show(habit: Habit, board: Board) -> list[Line]:
    """Every way to use it here, played on until it has paid. None if it makes no difference."""
    ideas = first_ideas(board)
    kept = habit(board, ideas)
    if kept == ideas:
        return []
    if habit is look_underneath:
        return _followed_up(board, kept)
    if habit is save_the_tail:
        if kept or not board.stock:
            return _followed_up(board, kept)
        # A lesson may know the next deal, to show what the tail was saved for.
        dealt = rules.deal(MANX, board)
        uses = [idea for idea in first_ideas(dealt) if idea[0].target == TAIL]
        return [(Action.DEAL, *line) for line in _followed_up(dealt, uses)]
    return list(kept)


def builds(board: Board) -> list[Shift]:
    """The moves that put a loose card, with all that lies on it, in sequence."""
    moves = shifts_of(MANX, board)
    return [move for move in moves if is_onto_a_card(board, move) and is_loose(board, move.card)]


def is_loose(board: Board, card: Card) -> bool:
    """Whether it builds on nothing where it lies."""
    base = under(board, card)
    return base is None or not MANX.builds[card][base]


def is_onto_a_card(board: Board, move: Shift) -> bool:
    return base_of(board, move) is not None


def after(board: Board, moves: Iterable[Move]) -> Board:
    return reduce(partial(play, MANX), moves, board)


def best(ideas: list[Idea], merit: Callable[[Idea], int]) -> list[Idea]:
    merits = list(map(merit, ideas))
    most = max(merits, default=0)
    return [idea for idea, each in zip(ideas, merits, strict=True) if each == most]


def splits(board: Board) -> Iterator[tuple[Shift, Card, Board]]:
    """Each move that takes a sequence apart, with the card that it uncovers and the table."""
    for move in shifts_of(MANX, board):
        if (base := under(board, move.card)) is not None and MANX.builds[move.card][base]:
            yield move, base, after(board, [move])


def _swaps(board: Board) -> Iterator[Idea]:
    for aside, base, split in splits(board):
        if is_onto_a_card(board, aside) or MANX.followers[base] == aside.card:
            continue
        for join in shifts_of(MANX, split):
            if join.card == MANX.followers[base] and is_join(MANX, split, join):
                backs = builds(after(split, [join]))
                yield from ((aside, join, back) for back in backs if back.card == aside.card)


def _followed_up(board: Board, ideas: list[Idea]) -> list[Line]:
    """Each with a build that it has made possible."""
    known = builds(board)
    return [
        (*idea, build)
        for idea in ideas
        for build in builds(after(board, idea))
        if build not in known
    ]
