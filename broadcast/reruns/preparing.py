"""Prepares the reruns of large fields, a reel at a time. Safe to run twice or beside itself."""

import time
from collections.abc import Iterable

import msgspec
from django.db import transaction
from django.db.models import Exists, OuterRef

from broadcast.models import Reel, Still
from broadcast.reruns.cutting import Track, bare_track, cut, track_of
from broadcast.reruns.films import Film, read_films
from broadcast.reruns.marks import Result
from common.batches import batched
from games.models import Game
from tournaments.models import Status, Tournament

SMALL_FIELD = 12
"""Up to this many entries, a request replays the games itself, and nothing is stored."""
GAMES_IN_A_REEL = 1000
SWEEP_SECONDS = 5


def prepare_due() -> None:
    deadline = time.monotonic() + SWEEP_SECONDS
    while time.monotonic() < deadline and take_step():
        pass


def take_step() -> bool:
    """False if nothing is due. The latest close goes first, so no backlog holds up a new one."""
    large = Tournament.objects.filter(outcome=Status.FINAL, entrants__gt=SMALL_FIELD)
    reels = Reel.objects.filter(tournament=OuterRef("pk"))
    due = large.filter(~Exists(reels) | Exists(reels.filter(last_move_ms=None)))
    if (tournament := due.order_by("-closed_at").first()) is None:
        return False
    if reel := tournament.reels.filter(last_move_ms=None).order_by("number").first():
        _expose(reel)
    else:
        _lay_out(tournament)
    return True


def games_in(tournament: Tournament) -> list[str]:
    """In the order in which the standings list a tie."""
    entries = tournament.entries.filter(removed=False).order_by("player_id")
    return list(entries.values_list("game", flat=True))


def tracks_of(films: Iterable[tuple[str, Film | None]], tournament_format: str) -> list[Track]:
    """A game whose log cannot be read still has the result that the standings give it."""
    results = Game.objects.values_list(*Result._fields)
    return [
        track_of(film, tournament_format)
        if film
        else bare_track(Result(*results.get(id=game)), tournament_format)
        for game, film in films
    ]


def stills_of(reel: Reel) -> list[Still]:
    """To be saved, with the reel's `last_move_ms`, which this sets."""
    tracks = tracks_of(read_films(reel.games.split()), reel.tournament.format)
    reel.last_move_ms = max(track.last_move_ms for track in tracks)
    encode = msgspec.msgpack.encode
    return [
        Still(reel=reel, deal=deal, from_ms=from_ms, until_ms=until_ms, data=encode(shot))
        for deal, from_ms, until_ms, shot in cut(tracks)
    ]


def _lay_out(tournament: Tournament) -> None:
    """All reels at once: an adoption in between would change the order."""
    reels = [
        Reel(tournament=tournament, number=number, games=" ".join(games))
        for number, games in enumerate(batched(games_in(tournament), GAMES_IN_A_REEL))
    ]
    with transaction.atomic():
        Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)
        if not tournament.reels.exists():
            Reel.objects.bulk_create(reels)


def _expose(reel: Reel) -> None:
    stills = stills_of(reel)
    with transaction.atomic():
        blank = Reel.objects.filter(pk=reel.pk, last_move_ms=None)
        if blank.update(last_move_ms=reel.last_move_ms):
            Still.objects.bulk_create(stills)
