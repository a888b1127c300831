"""A series played in one room: its code, and the round that people in it are at."""

from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError
from django.db.models import Q

from common import codes
from common.clock import utc_now
from tournaments import selectors
from tournaments.models import Room, Tournament

CODE_OUTLASTS_ROUND_BY = timedelta(hours=3)
DOORS_OPEN = timedelta(hours=1)
"""This long before a circle's round is planned, its newcomers are taken to have come for it."""


def ensure_code(tournament: Tournament) -> str:
    """The same for all its rounds, and made when it is first wanted."""
    while True:
        with suppress(IntegrityError):  # Another room has that code.
            drawn = {"code": codes.new_code(codes.ROOM_LENGTH)}
            return Room.objects.get_or_create(series=tournament.series, defaults=drawn)[0].code


def room_with(code: str) -> Tournament | None:
    """Its latest round. For `common.codes.look_up`, which limits guesses."""
    series = Room.objects.filter(code=code).values("series")
    recent = Q(outcome="") | Q(closed_at__gt=utc_now() - CODE_OUTLASTS_ROUND_BY)
    return selectors.all_tournaments().filter(recent, series__in=series).order_by("round").last()


def latest_round(tournament: Tournament) -> Tournament:
    return selectors.rounds_of(tournament).latest("round") if tournament.next_round else tournament


def gathering_in(circle: str) -> Tournament | None:
    """The round that a circle is playing in a room just now, or is about to."""
    now = utc_now()
    rounds = Tournament.objects.unfinished().filter(circle=circle, entry_ends_at__gt=now)
    in_rooms = rounds.filter(host_starts=True).order_by("-created_at")
    return next((each for each in in_rooms if each.planned_at < now + DOORS_OPEN), None)
