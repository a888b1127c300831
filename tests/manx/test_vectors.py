from operator import itemgetter

import pytest

from manx import rules
from manx.cards import names_of
from manx.deal import commitment, shuffle
from manx.game import Game, UndoPolicy
from manx.notation import parse_move
from manx.rulesets import RULESETS
from tests import vectors
from tests.manx.boards import board, shown


@pytest.mark.parametrize("case", vectors.load("deals"), ids=itemgetter("seed"))
def test_deal(case):
    assert names_of(shuffle(case["seed"])) == case["deck"].split()
    assert commitment(case["seed"]) == case["commitment"]


@pytest.mark.parametrize("case", vectors.load("positions"), ids=itemgetter("name"))
def test_position(case):
    ruleset = RULESETS[case["ruleset"]]
    before = board("|".join(map(" ".join, case["piles"])), case["tail"], " ".join(case["stock"]))

    assert sorted(map(str, rules.legal_moves(ruleset, before))) == sorted(case["legal"])
    assert rules.is_stuck(ruleset, before) == (not case["legal"])
    assert rules.points(ruleset, before) == case["points"]
    if "move" in case:
        after = Game(ruleset, UndoPolicy.OFF, before).play(parse_move(case["move"])).board
        assert shown(after) == case["after"]
        assert rules.points(ruleset, after) == case["points_after"]


@pytest.mark.parametrize("case", vectors.load("games"), ids=itemgetter("seed"))
def test_game(case):
    game = Game.start(case["seed"], RULESETS[case["ruleset"]], UndoPolicy(case["undo"]))
    for move in case["moves"].split():
        game = game.play(parse_move(move))

    assert shown(game.board) == case["board"]
    assert (game.status, game.score, game.score_move) == (
        case["status"],
        case["score"],
        case["score_move"],
    )


@pytest.mark.parametrize("case", vectors.load("perft"), ids=itemgetter("seed"))
def test_number_of_lines_at_each_depth(case):
    games = [Game.start(case["seed"], RULESETS[case["ruleset"]], UndoPolicy.OFF)]
    *inner, last = case["counts"]
    for count in inner:
        games = [game.play(move) for game in games for move in game.legal_moves()]
        assert len(games) == count
    assert sum(len(game.legal_moves()) for game in games) == last
