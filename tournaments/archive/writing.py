"""Makes the archive a little at a time."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec

from common.clock import from_ms
from games import store
from games.api.serializers import present_event
from games.events import Event, EventType
from games.models import Game
from tournaments import log
from tournaments.archive import VERSION
from tournaments.batches import batched
from tournaments.events import RULINGS
from tournaments.models import Tournament
from tournaments.standings import Field

_GAMES_AT_ONCE = 100
_STANDING_FIELDS = (
    "rank", "player", "is_bot", "game", "status", "score", "score_move", "score_ms", "disqualified"
)  # fmt: skip

_encode = msgspec.json.Encoder().encode


def parts(tournament: Tournament, fields: Mapping[str, Any]) -> Iterator[bytes]:
    """`fields` is the Tournament object. Each game, ruling and standing gets a line to itself."""
    # Rulings are all that can change during a download, so both views of them are fixed now.
    with log.locked(tournament.id):
        rulings, everyone = _rulings(tournament), Field(tournament).everyone()
    standings = ({name: getattr(each, name) for name in _STANDING_FIELDS} for each in everyone)
    yield _encode({"version": VERSION, **fields, "rulings": rulings}).removesuffix(b"}")
    yield from _member("games", _games(tournament))
    yield from _member("standings", batched(standings))
    yield b"}\n"


def _member(name: str, batches: Iterable[list[dict[str, Any]]]) -> Iterator[bytes]:
    yield f',\n"{name}":['.encode()
    for index, batch in enumerate(batches):
        yield (b",\n" if index else b"\n") + b",\n".join(map(_encode, batch))
    yield b"]"


def _rulings(tournament: Tournament) -> list[dict[str, Any]]:
    events = list(tournament.events.filter(type__in=RULINGS).order_by("seq"))
    entries = tournament.entries.filter(player__in=[event.player_id for event in events])
    games: dict[int | None, str] = dict(entries.values_list("player", "game"))
    return [
        {
            "type": event.type,
            "at": from_ms(event.at_ms),
            "game": games[event.player_id],
            "reason": event.data.get("reason"),
        }
        for event in events
    ]


def _games(tournament: Tournament) -> Iterator[list[dict[str, Any]]]:
    games = Game.objects.filter(deal=tournament.id).select_related("player").order_by("player_id")
    last = 0
    while batch := list(games.filter(player__gt=last)[:_GAMES_AT_ONCE]):
        histories = store.histories([game.id for game in batch])
        yield [_game(game, histories[game.id]) for game in batch]
        last = batch[-1].player_id


def _game(game: Game, history: store.History) -> dict[str, Any]:
    started = Event(0, EventType.STARTED, history.origin.created_ms, "")
    return {
        "id": game.id,
        "player": game.player.username,
        "is_bot": game.player.is_bot,
        "ruleset": game.ruleset,
        "undo": game.undo,
        "started_at": game.started_at,
        "deadline": game.deadline,
        "frame": msgspec.Raw(game.frame),
        "events": [present_event(event) for event in (started, *history.events)],
    }
