"""Keeps ratings in step with the dailies. Safe to run twice, late or beside itself."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import User
from players.models import RatedDaily, Rating, RatingChange
from players.skill import Skill, after_daily
from tournaments import log
from tournaments.batches import batched
from tournaments.models import Entry, Schedule, Status, Tournament


class Daily(NamedTuple):
    id: str
    day: date
    basis: int


class _Overtaken(Exception):
    """Another worker has done this, or a ruling has changed what it comes from."""


def update() -> None:
    """Rate each daily that has closed or changed, and every daily after it."""
    try:
        while daily := _next_to_rate():
            _rate(daily)
    except _Overtaken:
        return


def rateable_dailies() -> Iterator[Daily]:
    """The closed ones in order, up to any that is waiting to be ranked again."""
    dailies = _dailies().filter(outcome=Status.FINAL)
    basis = 0
    for daily_id, start, revision, ranked_revision in dailies.values_list(
        "id", "starts_at", "revision", "ranked_revision"
    ):
        if ranked_revision != revision:
            return
        basis += revision + 1
        yield Daily(daily_id, start.date(), basis)


def skills_after(daily: Daily, before: Mapping[int, Skill]) -> dict[int, Skill]:
    """Those of its ranked players. Playing alone rates nobody."""
    entries = Entry.objects.filter(tournament=daily.id, rank__isnull=False)
    field = sorted(entries.values_list("rank", "player"))
    if len(field) < 2:
        return {}
    ranks, players = zip(*field, strict=True)
    newcomer = Skill()
    skills = after_daily([before.get(player, newcomer) for player in players], ranks)
    return dict(zip(players, skills, strict=True))


def latest_skills(users: QuerySet[User], *, before: date = date.max) -> dict[int, Skill]:
    own = RatingChange.objects.filter(player=OuterRef("id"), day__lt=before).order_by("-day")
    rows = users.values_list(
        "id", Subquery(own.values("mu")[:1]), Subquery(own.values("sigma")[:1])
    )
    return {player: Skill(mu, sigma) for player, mu, sigma in rows if mu is not None}


def refresh(players: Collection[int]) -> None:
    """Make these players' ratings those of their latest changes."""
    skills = latest_skills(User.objects.filter(id__in=players))
    Rating.objects.bulk_create(
        [Rating(player_id=player, value=skill.rating) for player, skill in skills.items()],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["value"],
    )
    Rating.objects.filter(player__in=set(players) - skills.keys()).delete()


def _dailies() -> QuerySet[Tournament]:
    return Tournament.objects.filter(schedule=Schedule.DAILY).order_by("starts_at")


def _next_to_rate() -> Daily | None:
    rated = dict(RatedDaily.objects.values_list("day", "basis"))
    return next((each for each in rateable_dailies() if rated.get(each.day) != each.basis), None)


def _rate(daily: Daily) -> None:
    entrants = User.objects.filter(entries__tournament=daily.id)
    skills = skills_after(daily, latest_skills(entrants, before=daily.day))
    changes = RatingChange.objects.filter(day=daily.day)
    dropped = set(changes.values_list("player", flat=True)) - skills.keys()

    for players in batched(sorted([*skills, *dropped])):
        rows = [
            RatingChange(player_id=player, day=daily.day, **skills[player]._asdict())
            for player in players
            if player in skills
        ]
        with _turn_of(daily):
            changes.filter(player__in=dropped.intersection(players)).delete()
            RatingChange.objects.bulk_create(
                rows,
                update_conflicts=True,
                unique_fields=["player", "day"],
                update_fields=["mu", "sigma"],
            )
            refresh(players)
    with _turn_of(daily):
        RatedDaily(daily.day, daily.basis).save()


@contextmanager
def _turn_of(daily: Daily) -> Iterator[None]:
    # Every writer of ratings queues on the first daily's row, which nothing else needs any more.
    with log.locked(_dailies()[0].id):
        if _next_to_rate() != daily:
            raise _Overtaken
        yield
