from random import Random

import pytest

from manx import rules
from manx.game import Game, UndoPolicy
from manx.puzzles import PARS, advise_shortest, compose
from manx.rulesets import CLASSIC, MANX
from manx.solver import View, advise
from manx.solver.shortest import OutOfBudget, Prover, joins_left


def board_of(puzzle):
    return Game.start(puzzle.seed, MANX, UndoPolicy.OFF, puzzle.opening).board


def breadth_first(ruleset, board, most):
    """The fewest moves that win. It knows only the rules, and that piles are interchangeable."""
    seen, layer = set(), [board]
    for moves in range(1, most + 1):
        following = []
        for before in layer:
            for move in rules.legal_moves(ruleset, before):
                after = rules.shift(ruleset, before, move)
                if after.is_won:
                    return moves
                if (key := (after.tail, *sorted(after.piles))) not in seen:
                    seen.add(key)
                    following.append(after)
        layer = following
    return None


def wins(ruleset, board, line):
    for move in line:
        board = rules.shift(ruleset, board, move)
    return board.is_won


@pytest.mark.parametrize(
    ("par", "puzzles"),
    [
        (3, 1),
        pytest.param(4, 6, marks=pytest.mark.slow),
        pytest.param(5, 3, marks=pytest.mark.slow),
        pytest.param(6, 1, marks=pytest.mark.slow),
    ],
)
def test_breadth_first_search_finds_the_same_par(par, puzzles):
    for number in range(puzzles):
        assert breadth_first(MANX, board_of(compose(par, f"plain-{number}-")), par) == par


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", [MANX, CLASSIC], ids=["manx", "classic"])
def test_the_prover_agrees_with_it_wherever_a_player_strays(ruleset):
    chance, prover, found = Random(1), Prover(ruleset, 10**7), set()
    for number in range(20):
        board = board_of(compose(3, f"stray-{number}-"))
        for _ in range(number % 3):
            board = rules.shift(ruleset, board, chance.choice(rules.legal_moves(ruleset, board)))
        line = prover.shortest_win(board, 4)
        found.add(line and len(line))
        assert (line and len(line)) == breadth_first(ruleset, board, 4)
        assert line is None or wins(ruleset, board, line)
    assert {3, 4, None} <= found


@pytest.mark.parametrize("par", PARS)
def test_a_puzzle_takes_more_than_joining_and_its_hints_make_par(par):
    board = board_of(compose(par, "hinted-"))
    assert not board.stock
    assert joins_left(MANX, board) < par
    for _ in range(par):
        assert not board.is_won
        board = rules.shift(MANX, board, advise_shortest(MANX, View.of(board)).move)
    assert board.is_won


def test_far_from_a_win_a_hint_is_the_usual_one():
    puzzle = compose(3, "far-")
    dealt = max(at for at, move in enumerate(puzzle.opening, 1) if move == "deal")
    view = View.of(board_of(puzzle._replace(opening=puzzle.opening[:dealt])))
    assert advise_shortest(MANX, view) == advise(MANX, view)


def test_a_spent_budget_proves_nothing():
    with pytest.raises(OutOfBudget):
        Prover(MANX, 2).shortest_win(board_of(compose(3, "spent-")), 8)
