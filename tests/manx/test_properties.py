from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from manx import rules
from manx.errors import IllegalMove, InvalidInput
from manx.game import Game, Status, UndoPolicy
from manx.moves import Action
from manx.notation import WRITTEN, parse_move
from manx.rulesets import RULESETS
from tests import vectors

WINS = [game for game in vectors.load("games") if game["status"] == "won"]


@st.composite
def playouts(draw, policies=tuple(UndoPolicy)):
    """Every state of a game that follows a winning line for a while, so as to meet discards."""
    win = draw(st.sampled_from(WINS))
    line = win["moves"].split()
    games = [Game.start(win["seed"], RULESETS[win["ruleset"]], draw(st.sampled_from(policies)))]
    for move in line[: draw(st.integers(0, len(line)))]:
        games.append(games[-1].play(parse_move(move)))
    for choice in draw(st.lists(st.integers(0, 99), max_size=60)):
        if moves := games[-1].legal_moves():
            games.append(games[-1].play(moves[choice % len(moves)]))
    return games


@given(playouts())
def test_there_are_52_different_cards_after_every_move(games):
    for game in games:
        piles, tail, stock, runs = game.board
        cards = [*b"".join(piles), *stock, *([] if tail is None else [tail])]
        assert len(set(cards)) == len(cards) == 52 - 13 * runs


@given(playouts([UndoPolicy.FREE]))
def test_undo_restores_the_position_and_keeps_the_score(games):
    game = games[-1]
    for move in game.legal_moves():
        after = game.play(move)
        if move is not Action.UNDO and after.status is Status.PLAYING:
            back = after.play(Action.UNDO)
            assert (back.board, back.score) == (game.board, after.score)
            assert back.legal_moves() == game.legal_moves()


@given(playouts())
def test_exactly_the_listed_moves_are_accepted(games):
    game = games[-1]
    accepted = set()
    for move in WRITTEN.keys() - {Action.RESIGN}:
        with suppress(IllegalMove):
            game.play(move)
            accepted.add(move)
    assert accepted == set(game.legal_moves())


@given(playouts())
def test_the_score_is_the_best_position_and_only_a_win_has_52(games):
    points = [rules.points(game.ruleset, game.board) for game in games]
    last = games[-1]
    assert (last.score, last.score_move) == (max(points), points.index(max(points)))
    assert (last.score == 52) == (last.status is Status.WON)


def test_notation_round_trips():
    assert len(WRITTEN) == 52 * 5 + 3
    assert all(parse_move(text) == move for move, text in WRITTEN.items())


@given(st.text() | st.text("A2910TJqkCDhs♣♦-tail 1345"))
def test_any_text_is_a_move_or_invalid_input(text):
    try:
        move = parse_move(text)
    except InvalidInput as error:
        assert "is not a move" in str(error)  # noqa: PT017
    else:
        assert move in WRITTEN
