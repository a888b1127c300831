import random
from statistics import correlation
from unittest.mock import Mock

import pytest
from openskill.models import BradleyTerryPart

from players import ratings, selectors, skill
from players.models import RatingChange
from players.projections import CHANGES, RATINGS
from players.skill import Skill, after_result
from tests.games.helpers import differences
from tests.tournaments.helpers import close, disqualify, enter_with, host, person, reinstate
from tournaments import scoring
from tournaments.schedule import next_race, todays_daily


def play_daily(clock, scores):
    daily = todays_daily()
    games = [enter_with(daily, player, score) for player, score in scores.items()]
    close(daily, clock)
    ratings.update()
    return games


def skills():
    rows = RatingChange.objects.order_by("day", "player_id")
    return list(rows.values_list("player__username", "mu", "sigma"))


def leaders():
    return [(leader.rank, leader.player) for leader in selectors.top_rated()]


def test_a_small_field_is_rated_as_openskill_rates_it():
    model = BradleyTerryPart()
    due = model.rate([[model.rating(30, 4)], [model.rating()], [model.rating()]], ranks=[1, 2, 2])
    rated = after_result([Skill(30, 4), Skill(), Skill()], [1, 2, 2])
    assert [tuple(each) for each in rated] == [
        pytest.approx((player.mu, player.sigma), abs=1e-6) for [player] in due
    ]
    assert Skill().rating == 1000


def test_in_a_large_field_a_better_place_never_earns_much_less():
    gains = [each.rating - 1000 for each in after_result([Skill()] * 1000, range(1, 1001))]
    assert gains[0] > 100
    assert gains[-1] < -50
    assert all(gain >= max(gains[place:]) - 10 for place, gain in enumerate(gains))


def test_the_work_is_linear_because_no_match_outgrows_a_heat(monkeypatch):
    model = Mock(wraps=skill._MODEL)
    monkeypatch.setattr(skill, "_MODEL", model)
    after_result([Skill()] * 1001, range(1, 1002))
    sizes = [len(call.args[0]) for call in model.rate.call_args_list]
    assert sum(sizes) == 1001
    assert skill.HEAT - 1 <= min(sizes) <= max(sizes) <= skill.HEAT


def test_ratings_find_the_stronger_players():
    draw = random.Random(1).gauss
    strengths = [draw(0, 1) for _ in range(200)]
    known = [Skill()] * 200
    for _ in range(20):
        order = sorted(range(200), key=lambda player: -draw(strengths[player], 1))
        for player, new in zip(
            order, after_result([known[p] for p in order], range(1, 201)), strict=True
        ):
            known[player] = new
    assert correlation(strengths, [each.rating for each in known]) > 0.9


def test_only_dailies_with_a_rival_are_rated(alice, bob, clock):
    for tournament in host(alice), next_race():
        clock.move_to(tournament.starts_at)
        enter_with(tournament, alice, 9)
        enter_with(tournament, bob, 5)
    play_daily(clock, {alice: 9})
    assert leaders() == []
    play_daily(clock, {alice: 5, bob: 9})
    assert leaders() == [(1, "bob"), (2, "alice")]


def test_a_ruling_on_an_older_daily_reaches_every_later_rating(alice, bob, clock):
    cheat, carol = person("cheat"), person("carol")
    [game, *_] = play_daily(clock, {cheat: 52, alice: 30, bob: 20})
    play_daily(clock, {bob: 30, carol: 20})
    before = skills()

    disqualify(game)
    ratings.update()
    assert skills() == before, "It waits for the new ranks."
    scoring.score_due()
    ratings.update()
    first = after_result([Skill(), Skill()], [1, 2])
    second = after_result([first[1], Skill()], [1, 2])
    names = "alice", "bob", "bob", "carol"
    assert skills() == [(name, *each) for name, each in zip(names, first + second, strict=True)]
    assert selectors.place_of(cheat) is None
    assert differences(CHANGES, RATINGS) == []

    reinstate(game)
    scoring.score_due()
    ratings.update()
    assert skills() == before
    assert leaders()[0] == (1, "cheat")


def test_a_ruling_in_the_middle_of_rating_is_not_overwritten(alice, bob, clock, monkeypatch):
    daily = todays_daily()
    games = [enter_with(daily, each, 9 - each.pk % 9) for each in (alice, bob, person("carol"))]
    close(daily, clock)
    compute = ratings.skills_after

    def overtaken(*arguments):
        stale = compute(*arguments)
        monkeypatch.undo()
        disqualify(games[0])
        scoring.score_due()
        ratings.update()
        return stale

    monkeypatch.setattr(ratings, "skills_after", overtaken)
    ratings.update()
    assert [name for name, *_ in skills()] == ["bob", "carol"]
    assert differences(CHANGES, RATINGS) == []
