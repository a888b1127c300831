"""Reels and stills follow from the games. What is missing as a whole is left to the sweep."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet

from broadcast.models import Reel, Still
from broadcast.reruns.preparing import games_in, stills_of
from journal.rebuilding import Projection, Rows
from tournaments.models import Tournament


def _prepared() -> list[str]:
    return list(Reel.objects.values_list("tournament", flat=True).distinct())


def _rows(ids: Sequence[str]) -> Iterator[Rows]:
    for tournament in Tournament.objects.filter(id__in=ids):
        reels = list(tournament.reels.all())
        games = [game for reel in reels for game in reel.games.split()]
        if not tournament.is_final or sorted(games) != sorted(games_in(tournament)):
            yield Rows(tournament.reels.all())
            continue
        for reel in reels:
            if reel.last_move_ms is not None:
                stored = Still.objects.filter(reel=reel)
                yield Rows(stored, stills_of(reel), key=("reel_id", "deal", "from_ms"))
                yield Rows(Reel.objects.filter(pk=reel.pk), [reel], only=["last_move_ms"])


def _row(tournament_id: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(id=tournament_id)


RERUNS = Projection[str]("Rerun", _prepared, _rows, _row)
