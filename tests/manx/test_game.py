import pytest

from manx.errors import IllegalMove
from manx.game import Game, Status, UndoPolicy
from manx.notation import parse_move
from manx.rulesets import MANX
from tests.manx.boards import board


def play(start, moves, undo=UndoPolicy.FREE):
    game = Game(MANX, undo, start)
    for move in moves.split():
        game = game.play(parse_move(move))
    return game


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("9C-2", "9C cannot go on 5H: it needs a ten."),
        ("AS-2", "AS cannot go on 5H: it needs a two or a king."),
        ("9C-1", "9C is already on pile 1."),
        ("7D-2", "7D cannot move: above it, AS does not build on 7D."),
        ("6S-tail", "6S cannot go to the tail: only a pile's top card can."),
        ("9C-tail 5H-tail", "The tail holds one card, and 9C is there."),
        ("9C-tail 9C-tail", "9C is already in the tail."),
        ("KD-4", "KD is not on the table."),
        ("deal", "The stock is empty."),
        ("undo", "There is no move to take back."),
        ("resign 9C-4", "The game is over."),
    ],
)
def test_a_refusal_says_why(moves, reason):
    with pytest.raises(IllegalMove) as refusal:
        play(board("9C | 6S 5H | 7D AS |"), moves)
    assert str(refusal.value) == reason


def test_to_last_deal_cannot_take_back_a_deal_or_what_came_before():
    start = board("9C | 5H | 7D | AS", stock="2C 3C 4C 5C")
    game = play(start, "9C-tail deal 2C-2 undo", UndoPolicy.TO_LAST_DEAL)
    with pytest.raises(IllegalMove, match="last deal"):
        game.play(parse_move("undo"))


@pytest.mark.parametrize(
    ("undo", "moves", "status"),
    [
        (UndoPolicy.OFF, "JC-tail", Status.LOST),
        (UndoPolicy.TO_LAST_DEAL, "JC-tail", Status.PLAYING),
        (UndoPolicy.FREE, "JC-tail resign", Status.LOST),
        (UndoPolicy.FREE, "JC-tail undo resign", Status.RESIGNED),
    ],
)
def test_a_stuck_game_is_lost_once_undo_cannot_help(undo, moves, status):
    assert play(board("9H JC | 5D | 2H | 2S"), moves, undo).status is status
