"""The model, on seeds that its constants were not chosen on."""

import ast
import hashlib
import inspect
import random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from players import skill
from players.skill import Skill, after_result
from tests.players.simulation import WORLDS, Ours, compare, order_of

skills = st.builds(Skill, st.floats(-500, 3000), st.floats(20, skill.START_SIGMA))
fields = st.lists(st.tuples(skills, st.integers(1, 8)), min_size=2, max_size=8)


def rate(field):
    return after_result(*zip(*field, strict=True))


@pytest.mark.parametrize(("size", "luck"), [(24, 1000), (3, 0.5), (2, 1)])
def test_a_group_does_not_drift(size, luck):
    draw, model = random.Random(f"drift {size}"), Ours()
    truth = [draw.expovariate(1) for _ in range(size)]
    for day in range(90):
        model.rate(day, order_of(draw, truth, range(size), luck, mishaps=0.1))
        assert fmean(map(model.rating, range(size))) == pytest.approx(1000, abs=1)


def offsets_with_turnover(seed, luck, losers_leave):
    """Each day 42 of 60 play, three leave and three arrive.

    Yields how far the mean rating of the 60 lies above what their true skill is worth.
    """
    draw, model = random.Random(f"turnover {seed}"), Ours()
    truth = [draw.gauss(0, 1) for _ in range(60)]
    here = list(range(60))
    for day in range(2 * 365):
        in_order = order_of(draw, truth, draw.sample(here, 42), luck)
        model.rate(day, in_order)
        for leaver in draw.sample(in_order[21:] if losers_leave else here, 3):
            here[here.index(leaver)] = len(truth)
            truth.append(draw.gauss(0, 1))
        yield fmean(model.rating(each) - 1000 - truth[each] * skill.LUCK / luck for each in here)


@pytest.mark.slow
@pytest.mark.parametrize("losers_leave", [False, True])
@pytest.mark.parametrize("luck", [1, 1000])
def test_nothing_drifts_as_people_come_and_go(luck, losers_leave):
    """When only losers leave, the lucky remain. That shifts the mean, but not further each year."""
    runs = [list(offsets_with_turnover(seed, luck, losers_leave)) for seed in range(4)]
    first, second = (fmean(fmean(run[day : day + 365]) for run in runs) for day in (0, 365))
    print(f"{first:.0f} in the first year, and {second:.0f} in the second")
    assert second == pytest.approx(first, abs=15)
    assert losers_leave or max(abs(first), abs(second)) < 15


@pytest.mark.parametrize("size", [2, 3, 25, 1000])
def test_a_tie_between_equals_changes_no_rating(size):
    assert {each.mu for each in rate([(Skill(1234.4, 80), 1)] * size)} == {1234.4}


def test_newcomers_who_share_a_rank_get_one_rating():
    ratings = [each.rating for each in after_result([Skill()] * 25, [1, 2, *[3] * 22, 25])]
    assert len(set(ratings[2:24])) == 1
    assert ratings[0] > ratings[1] > ratings[2] > ratings[24]


@given(fields, st.randoms(use_true_random=False))
def test_the_order_of_sign_up_does_not_matter(field, draw):
    shuffled = draw.sample(field, len(field))
    assert dict(zip(shuffled, rate(shuffled), strict=True)) == dict(
        zip(field, rate(field), strict=True)
    )


@given(fields, skills, st.integers(1, 8), st.integers(1, 8))
def test_of_two_equals_the_better_placed_ends_higher(field, both, one, other):
    *_, better, worse = rate([*field, (both, min(one, other)), (both, max(one, other))])
    assert better == worse if one == other else better.mu >= worse.mu


@given(fields, skills)
def test_a_better_result_would_never_have_given_less(field, own):
    ends = [rate([*field, (own, rank)])[-1].mu for rank in range(10)]
    assert ends == sorted(ends, reverse=True)
    assert ends[0] >= round(own.mu, 6) >= ends[-1], "A win costs nothing, and last gains nothing."


def test_every_place_in_a_large_field_is_worth_more_than_the_next():
    ends = [each.mu for each in after_result([Skill()] * 2000, range(2000))]
    assert ends == sorted(set(ends), reverse=True)


@pytest.mark.parametrize("luck", [0.3, 1, 3])
@pytest.mark.parametrize("days", [20, pytest.param(365, marks=pytest.mark.slow)])
def test_a_newcomer_who_wins_five_is_in_the_top_three_of_a_settled_field(days, luck):
    draw, model = random.Random(f"newcomer {luck}"), Ours()
    truth = [draw.gauss(0, 1) for _ in range(48)]
    for day in range(days + 5):
        model.rate(day, ["new"] * (day >= days) + order_of(draw, truth, range(48), luck))
    assert sum(model.rating(each) >= model.rating("new") for each in range(48)) < 3


def test_one_freak_result_costs_a_settled_leader_little():
    field = [(Skill(700 + 10 * each, 35), 60 - each) for each in range(60)]
    assert 1780 < rate([*field, (Skill(1800, 35), 61)])[-1].rating < 1800


def test_a_rating_moves_faster_after_an_absence():
    settled = Skill(1000, 35)
    regular, returned = (rate([(settled.after_days(n), 1), (settled, 2)])[0] for n in (1, 730))
    assert 1000 < regular.rating < returned.rating
    assert settled.after_days(100_000) == Skill()


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("world", WORLDS, ids=lambda world: "-".join(map(str, world)))
def test_the_order_follows_true_skill_as_well_as_openskill_in_heats(world):
    ours, theirs, _ = compare(world)
    assert ours >= theirs


def test_every_platform_gets_the_same_bits():
    """If the model is changed on purpose, a migration must have the past rated again."""
    known = [Skill()] * 30
    for day in range(1, 11):
        ranks = [player * day % 13 for player in range(30)]
        known = after_result([each.after_days(day) for each in known], ranks)
    assert hashlib.sha256(repr(known).encode()).hexdigest()[:16] == "86a1bd2395472a1d"


def test_the_model_uses_nothing_that_differs_between_maths_libraries():
    nodes = list(ast.walk(ast.parse(inspect.getsource(skill))))
    used = {ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)}
    assert {name for name in used if name.startswith("math.")} == {"math.sqrt", "math.fsum"}
    powers = [node for node in nodes if isinstance(getattr(node, "op", None), ast.Pow)]
    assert list(map(ast.unparse, powers)) == ["10 ** 12"]
