"""Tournaments' part in exporting and deleting an account. No name is kept here to forget."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.db.models import F, Q

from accounts.models import User
from common.errors import NotOpen
from tournaments import services
from tournaments.api.serializers import TournamentSerializer
from tournaments.events import EventType
from tournaments.models import Event, Status, Tournament


def export(user: User) -> dict[str, Iterable[Any]]:
    hosted = user.hosted_tournaments.select_related("deal", "host").order_by("created_at", "id")
    entries = user.entries.order_by("game__created_at")
    waivers = user.tournament_events.filter(type=EventType.WAIVED).order_by("id")
    return {
        "hosted_tournaments": (TournamentSerializer(each).data for each in hosted),
        "entries": entries.values(
            "tournament", "game", "rank", "removed", "disqualified", score=F("game__score")
        ),
        "waivers": waivers.values("tournament"),
    }


def forget(user: User) -> None:
    """Nobody should wait for a tournament whose host has gone."""
    for tournament in Tournament.objects.with_status(Status.UPCOMING).filter(host=user):
        with suppress(NotOpen):  # It has just started.
            services.cancel(tournament=tournament, host=user)


def in_use() -> Q:
    """Those who host, have entered or have waived a tournament that has not closed."""
    events = Event.objects.filter(tournament__in=Tournament.objects.unfinished())
    return Q(id__in=events.exclude(player=None).values("player"))
