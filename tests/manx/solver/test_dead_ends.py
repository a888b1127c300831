from manx import rules
from manx.rulesets import MANX
from manx.solver import is_dead_end
from tests.manx.boards import board
from tests.manx.solver.small import reachable, small_position

# Only the nine moves, between the two tens.
SHUFFLING = board("2C TD 9C | 3C TH | 4C 6C | 7C 4D", tail="KS")


def test_it_agrees_with_brute_force_on_the_best_score(ruleset):
    improvable = 0
    for position in map(small_position, range(120)):
        if boards := reachable(ruleset, position, limit=300):
            best = max(rules.points(ruleset, found) for found in boards)
            assert is_dead_end(ruleset, position, best)
            assert not is_dead_end(ruleset, position, best - 1)
            improvable += best > rules.points(ruleset, position)
    assert improvable >= 10


def test_a_card_that_shuffles_back_and_forth_is_a_dead_end():
    assert rules.legal_moves(MANX, SHUFFLING)
    assert is_dead_end(MANX, SHUFFLING, 0)


def test_it_says_nothing_when_the_budget_is_spent():
    assert not is_dead_end(MANX, SHUFFLING, 0, budget=2)


def test_it_says_nothing_while_there_is_a_stock():
    assert not is_dead_end(MANX, SHUFFLING._replace(stock=bytes([40, 41, 42, 43])), 51)


def test_a_win_is_no_dead_end():
    assert not is_dead_end(MANX, board("| | |", runs=4), 52)
