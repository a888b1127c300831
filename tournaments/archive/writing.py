"""Makes the archive a little at a time."""

from collections.abc import Iterator
from typing import get_args

import msgspec
from msgspec.structs import asdict

from common.api.downloads import json_member
from common.batches import batched
from common.clock import from_ms
from common.shapes import shaped
from games.history import History, histories
from games.models import Game
from games.shapes import show_events
from tournaments import events, log
from tournaments.archive import VERSION
from tournaments.archive.reading import LoggedGame, Ruling
from tournaments.models import Tournament
from tournaments.shapes import Placing, show_tournament
from tournaments.standings import Field

_GAMES_AT_ONCE = 100


def parts(tournament: Tournament) -> Iterator[bytes]:
    """Each game and standing gets a line to itself."""
    # Rulings are all that can change during a download, so both views of them are fixed now.
    with log.locked(tournament.id):
        rulings, everyone = _rulings(tournament), Field(tournament).everyone()
    placings = (shaped(Placing, each) for each in everyone)
    header = {"version": VERSION, **asdict(show_tournament(tournament)), "rulings": rulings}
    yield msgspec.json.encode(header).removesuffix(b"}")
    yield from json_member("games", _games(tournament))
    yield from json_member("standings", batched(placings))
    yield b"}\n"


def _rulings(tournament: Tournament) -> list[Ruling]:
    logged = log.LOG.select(tournament.id, type__in=[each.type for each in get_args(events.Ruling)])
    entries = tournament.entries.filter(player__in=[each.event.player for each in logged])
    games = dict(entries.values_list("player", "game"))
    return [
        Ruling(event.type, from_ms(at_ms), games[event.player], getattr(event, "reason", None))
        for _, at_ms, event in logged
    ]


def _games(tournament: Tournament) -> Iterator[list[LoggedGame]]:
    games = Game.objects.filter(deal=tournament.id).select_related("player").order_by("player_id")
    last = 0
    while batch := list(games.filter(player__gt=last)[:_GAMES_AT_ONCE]):
        told = histories([game.id for game in batch])
        yield [_game(game, told[game.id]) for game in batch]
        last = batch[-1].player_id


def _game(game: Game, history: History) -> LoggedGame:
    player = {"player": game.player.username, "is_bot": game.player.is_bot}
    return shaped(
        LoggedGame, game, **player, frame=msgspec.Raw(game.frame), events=show_events(history)
    )
