"""Counts a large field without reading it all, and with no help from its moves.

The result of a game that has ended never changes, so each process keeps those for a while. Only
the games that were in play then, and those entered since, are read each time.
"""

import threading
from collections.abc import Iterable
from typing import NamedTuple

from cachetools import TTLCache, cached
from django.db.models import QuerySet
from django.db.models.fields.json import KT

from common import prepared
from common.batches import batched
from common.snapshots import snapshot
from games.models import Game
from tournaments import ranking
from tournaments.entrants import on_the_clock, places_of
from tournaments.events import Entered
from tournaments.models import Event, Tournament
from tournaments.ranking import Ladder, Place

LARGE = 2000
"""Up to this many entries, the database counts them as quickly."""
_KEPT_SECONDS = 300
_FETCHING = 10
"""To fetch a row by its id costs as much as to count this many."""


class Census(NamedTuple):
    """Every game on the deal, with a rank or not."""

    kept: Ladder[Place]
    fresh: Ladder[Place]

    def ahead_of(self, key: tuple[int, ...]) -> int:
        return self.kept.ahead_of(key) + self.fresh.ahead_of(key)

    def scores(self) -> dict[int, int]:
        return dict(enumerate(map(sum, zip(self.kept.spread(), self.fresh.spread(), strict=True))))


class _Moment(NamedTuple):
    head: int
    """Of the tournament's log, which has its entries in the order of their commits."""
    ended: list[Place]
    playing: list[str]


def census_of(tournament: Tournament) -> Census | None:
    """None where it would save nothing: in a small field, or one with many games in play."""
    if tournament.entrants <= LARGE or (then := _moment_of(tournament)) is None:
        return None
    if _FETCHING * (tournament.entrants - len(then.ended)) > tournament.entrants:
        return None
    fresh = _entered_after(tournament.id, then.head, kind=tournament.format)
    for games in batched(then.playing):
        fresh += _places(games, kind=tournament.format)
    fresh.sort(key=ranking.key_of)
    return Census(Ladder(then.ended, ranking.key_of), Ladder(fresh, ranking.key_of))


@cached(
    TTLCache(maxsize=16, ttl=_KEPT_SECONDS),
    key=lambda tournament: (tournament.id, tournament.created_at),
    condition=threading.Condition(),
)
def _moment_of(tournament: Tournament) -> _Moment | None:
    with snapshot():
        # Asked for this deal's alone, SQLite would read its whole field.
        in_play = on_the_clock().values_list("deal", "player", "id")
        playing = {player: game for deal, player, game in in_play if deal == tournament.id}
        if _FETCHING * len(playing) > tournament.entrants:
            return None
        head = Tournament.objects.values_list("head", flat=True).get(id=tournament.id)
        places = places_of(Game.objects.filter(deal=tournament.id), tournament.format)
        return _Moment(head, [it for it in places if it[3] not in playing], [*playing.values()])


@prepared.rows
def _entered_after(tournament: str, head: int, *, kind: str) -> QuerySet[Game, Place]:
    entered = Event.objects.filter(tournament=tournament, seq__gt=head, type=Entered.type)
    return _places.build(entered.values(game=KT("data__game")), kind=kind)


@prepared.rows
def _places(games: Iterable[object], *, kind: str) -> QuerySet[Game, Place]:
    return places_of(Game.objects.filter(id__in=games), kind).order_by()
