"""Counts a large field without reading it all, and with no help from its moves.

A result is fixed once its game has ended or its time has run out. So those of all who entered
before the oldest game still in play are kept, and only later entries are read each time.
"""

import threading
from bisect import bisect_left
from datetime import datetime, timedelta
from typing import NamedTuple

from cachetools import TTLCache, cached
from django.db.models import F, Min, QuerySet

from common import prepared
from common.clock import utc_now
from games.models import Game
from manx.game import Status
from tournaments import ranking
from tournaments.models import Tournament
from tournaments.ranking import Key

LARGE = 2000
"""Up to this many entries, the database counts them as quickly."""
_KEPT_SECONDS = 300
_STORED_WITHIN = timedelta(minutes=1)
"""An entry, or a game's last move."""
# To fetch a row costs as much as to count this many.
_FETCHING = 5


class Census(NamedTuple):
    """Every game on the deal, with a rank or not. Each part is in order."""

    earlier: list[Key]
    later: list[Key]

    def better_than(self, key: tuple[int, ...]) -> int:
        return bisect_left(self.earlier, key) + bisect_left(self.later, key)

    def with_score(self, score: int) -> int:
        return self.better_than((1 - score,)) - self.better_than((-score,))


def census_of(tournament: Tournament) -> Census | None:
    """None where it would save nothing: in a small field, or one that is mostly still in play."""
    if tournament.entrants <= LARGE:
        return None
    until, earlier = _settled(tournament)
    if _FETCHING * (tournament.entrants - len(earlier)) > tournament.entrants:
        return None
    return Census(earlier, sorted(_since(tournament.id, until, kind=tournament.format)))


@cached(
    TTLCache(maxsize=4, ttl=_KEPT_SECONDS),
    key=lambda tournament: (tournament.id, tournament.created_at),
    condition=threading.Condition(),
)
def _settled(tournament: Tournament) -> tuple[datetime, list[Key]]:
    games, stored = Game.objects.filter(deal=tournament.id), utc_now() - _STORED_WITHIN
    playing = games.filter(status=Status.PLAYING, deadline__gt=stored, created_at__lt=stored)
    until = playing.aggregate(oldest=Min("created_at"))["oldest"] or stored
    in_order = games.order_by("-score", *ranking.TIE_BREAKS[tournament.format])
    return until, list(_keys(in_order.filter(created_at__lt=until), tournament.format).iterator())


@prepared.rows
def _since(deal: str, moment: datetime, *, kind: str) -> QuerySet[Game, Key]:
    return _keys(Game.objects.filter(deal=deal, created_at__gte=moment), kind)


def _keys(games: QuerySet[Game], kind: str) -> QuerySet[Game, Key]:
    return games.values_list(0 - F("score"), *ranking.TIE_BREAKS[kind])
