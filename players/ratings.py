"""Keeps ratings in step with the rated results. Safe to run twice, late or beside itself."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import User
from common.batches import batched
from journal.rebuilding import Rows, locked
from players.models import RatedDay, Rating, RatingChange
from players.skill import Skill, after_result
from tournaments.results import RatedResult, rated, rated_results

CHANGE_KEY = ("player_id", "day")


class _Overtaken(Exception):
    """Another worker has done this, or a ruling has changed what it comes from."""


def update() -> None:
    """Rate each result that is new or has changed, and every one after it."""
    try:
        while result := _next_to_rate():
            _rate(result)
    except _Overtaken:
        return


def skills_after(result: RatedResult) -> dict[int, Skill]:
    """Those of its ranked players, given all earlier changes. Playing alone rates nobody."""
    if len(field := result.ranks()) < 2:
        return {}
    ranks, players = zip(*field, strict=True)
    entrants = User.objects.filter(entries__tournament=result.tournament)
    before, newcomer = _latest_skills(entrants, before=result.day), Skill()
    skills = after_result([before.get(player, newcomer) for player in players], ranks)
    return dict(zip(players, skills, strict=True))


def changes(day: date, skills: Mapping[int, Skill]) -> Iterator[RatingChange]:
    for player, (mu, sigma) in skills.items():
        yield RatingChange(player_id=player, day=day, mu=mu, sigma=sigma)


def ratings_of(players: Collection[int]) -> list[Rating]:
    """What their latest changes come to."""
    skills = _latest_skills(User.objects.filter(id__in=players))
    return [Rating(player_id=player, value=skill.rating) for player, skill in skills.items()]


def turnstile() -> QuerySet[Any]:
    """Every writer of ratings locks the first result's row, which nothing else needs any more."""
    return rated()[:1]


def _latest_skills(users: QuerySet[User], *, before: date = date.max) -> dict[int, Skill]:
    own = RatingChange.objects.filter(player=OuterRef("id"), day__lt=before).order_by("-day")
    rows = users.values_list(
        "id", Subquery(own.values("mu")[:1]), Subquery(own.values("sigma")[:1])
    )
    return {player: Skill(mu, sigma) for player, mu, sigma in rows if mu is not None}


def _next_to_rate() -> RatedResult | None:
    done = dict(RatedDay.objects.values_list("day", "basis"))
    return next((each for each in rated_results() if done.get(each.day) != each.basis), None)


def _rate(result: RatedResult) -> None:
    skills, stored = skills_after(result), RatingChange.objects.filter(day=result.day)
    for players in batched(sorted({*skills, *stored.values_list("player", flat=True)})):
        with _turn_of(result):
            due = changes(
                result.day, {player: skills[player] for player in players if player in skills}
            )
            Rows(stored.filter(player__in=players), due, key=CHANGE_KEY).repair()
            Rows(Rating.objects.filter(player__in=players), ratings_of(players)).repair()
    with _turn_of(result):
        RatedDay(result.day, result.basis).save()


@contextmanager
def _turn_of(result: RatedResult) -> Iterator[None]:
    with locked(turnstile()):
        if _next_to_rate() != result:
            raise _Overtaken
        yield
