"""Recreates ratings by folding all dailies afresh, from ranks that are rebuilt before these."""

from collections.abc import Iterator
from datetime import date

from players import ratings
from players.models import RatedDaily, Rating, RatingChange
from players.skill import Skill
from tournaments.batches import batched
from tournaments.models import Schedule, Status, Tournament


def rebuild(*, repair: bool) -> Iterator[str]:
    """Each difference, in words. A daily that the worker has yet to rate counts as one."""
    skills: dict[int, Skill] = {}
    wrong_days: list[date] = []
    rated = dict(RatedDaily.objects.values_list("day", "basis"))
    for daily in ratings.rateable_dailies():
        due = ratings.skills_after(daily, skills)
        skills |= due
        rows = RatingChange.objects.filter(day=daily.day).values_list("player", "mu", "sigma")
        stored = {player: Skill(mu, sigma) for player, mu, sigma in rows}
        if stored != due or rated.get(daily.day) != daily.basis:
            wrong_days.append(daily.day)
            yield f"Ratings of {daily.id}: missing or wrong."

    closed = Tournament.objects.filter(schedule=Schedule.DAILY, outcome=Status.FINAL)
    strays = RatingChange.objects.exclude(day__in=closed.values("starts_at__date"))
    for day in strays.dates("day", "day"):
        yield f"Ratings of {day}: no closed daily gives them."

    values = dict(Rating.objects.values_list("player", "value"))
    due_values = {player: skill.rating for player, skill in skills.items()}
    wrong_players = sorted({player for player, _ in values.items() ^ due_values.items()})
    for player in wrong_players:
        yield f"Rating of player {player}: {values.get(player)}, not {due_values.get(player)}."

    if repair:
        strays.delete()
        RatedDaily.objects.filter(day__in=wrong_days).delete()
        ratings.update()
        for players in batched(wrong_players):
            ratings.refresh(players)
