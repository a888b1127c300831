import pytest

from manx import rules
from manx.board import Board
from manx.game import Game, Status, UndoPolicy
from manx.lines import play
from manx.moves import Action
from manx.rulesets import MANX
from manx.solver import Difficulty, Plan, View, advise, rate
from manx.solver.difficulty import ATTEMPTS, play_blind
from tests.manx.boards import board
from tests.manx.solver.small import reachable, small_position


def follow_advice(game):
    """Each game on the way, one hint at a time."""
    plan = None
    while game.status is Status.PLAYING:
        yield game
        plan = advise(game.ruleset, View.of(game.board), plan)
        game = game.play(plan.move)
    yield game


def test_the_order_of_the_stock_changes_no_choice(ruleset):
    position = Board.from_seed("blind")
    while position.stock:
        twin = position._replace(stock=position.stock[::-1])
        plan = advise(ruleset, View.of(position))
        assert advise(ruleset, View.of(twin)) == plan
        for move in plan.moves:
            position = play(ruleset, position, move)


def test_following_hints_never_repeats_a_position_and_wins_most_deals(ruleset):
    won = 0
    for seed in range(8):
        *games, last = follow_advice(Game.start(f"test-{seed}", ruleset, UndoPolicy.FREE))
        assert len({game.board for game in games}) == len(games)
        won += last.status is Status.WON
    assert won >= 5


def test_it_takes_every_point_there_is_and_then_resigns(ruleset):
    checked = 0
    for position in map(small_position, range(60)):
        if boards := reachable(ruleset, position, limit=300):
            end = play_blind(ruleset, position)
            assert rules.points(ruleset, end) == max(rules.points(ruleset, b) for b in boards)
            assert advise(ruleset, View.of(end)).moves == (Action.RESIGN,)
            checked += 1
    assert checked >= 10


def test_it_keeps_to_a_plan_from_anywhere_on_it():
    start = board("9C | TD | 4H | 2S", stock="KC KD KH KS")
    shifts = rules.legal_moves(MANX, start)
    plan = Plan(View.of(start), (shifts[-2], Action.DEAL))
    assert advise(MANX, View.of(start)) != plan
    assert advise(MANX, View.of(start), plan) == plan
    assert advise(MANX, View.of(play(MANX, start, plan.move)), plan).moves == (Action.DEAL,)


def test_it_plans_afresh_when_the_player_goes_another_way():
    start = Board.from_seed("blind")
    plan = advise(MANX, View.of(start))
    for move in rules.legal_moves(MANX, start):
        if move != plan.move:
            view = View.of(play(MANX, start, move))
            assert advise(MANX, view, plan) == advise(MANX, view)


def test_a_deal_in_order_is_easy(ruleset):
    deck = bytes(13 * suit + rank for rank in reversed(range(13)) for suit in range(4))
    start = Board(tuple(deck[pile : pile + 1] for pile in range(4)), None, deck[4:], 0)
    assert rate(ruleset, start) == (Difficulty.EASY, ATTEMPTS, ATTEMPTS)


def test_a_lost_position_is_hard():
    stuck = board("2C 9C | 3C 9H | 4C 6C | 7C 4D", tail="KS")
    assert rate(MANX, stuck) == (Difficulty.HARD, 0, ATTEMPTS)


def test_the_attempts_differ():
    assert 0 < rate(MANX, Board.from_seed("test-3")).wins < ATTEMPTS


@pytest.mark.parametrize(
    ("wins", "label"), [(14, "hard"), (15, "medium"), (18, "medium"), (19, "easy")]
)
def test_the_bounds_between_labels(wins, label):
    assert Difficulty.of(wins) == label
