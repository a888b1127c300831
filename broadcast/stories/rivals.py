"""Each racer's place and neighbours. One pass over the standings' index serves them all."""

from bisect import bisect_left
from collections.abc import Collection
from typing import Any

from broadcast.stories.audience import Viewer
from broadcast.stories.shapes import Place, Rivals
from common.batches import batched
from common.errors import Invalid
from games.models import Game
from tournaments import ranking
from tournaments.models import Tournament
from tournaments.standings import Field


def rivals_for(viewers: Collection[Viewer], tournament: Tournament) -> dict[Viewer, Rivals]:
    """Whoever has no rank there gets no `me`."""
    if not tournament.is_race:
        raise Invalid("Only a race has rivals. Watch this tournament's standings instead.")
    columns = "player", "score", *ranking.TIE_BREAKS[tournament.format]
    rows = list(Field(tournament).in_order.values_list(*columns))
    wanted = set(viewers)
    places = {row[0]: place for place, row in enumerate(rows) if row[0] in wanted}
    near = {each + step for each in places.values() for step in (-1, 0, 1)}
    near = {place for place in near if 0 <= place < len(rows)}
    seats = _seats(tournament, [rows[place][0] for place in near])

    def placed(place: int) -> Place:
        player, score, *_ = row = rows[place]
        game, username, guest_name, is_bot, status = seats[player]
        rank = 1 + bisect_left(rows, _key(row), key=_key)
        return Place(game, guest_name or username, is_bot, bool(guest_name), rank, status, score)

    at = {place: placed(place) for place in near if rows[place][0] in seats}
    return dict.fromkeys(viewers, Rivals(tournament.id, len(rows))) | {
        player: Rivals(tournament.id, len(rows), *map(at.get, (place, place - 1, place + 1)))
        for player, place in places.items()
    }


def _key(row: tuple[int, ...]) -> ranking.Key:
    _, score, first, second = row
    return -score, first, second


def _seats(tournament: Tournament, players: list[int]) -> dict[int, list[Any]]:
    """Plain columns, since there may be thousands."""
    games = Game.objects.filter(deal=tournament.id).values_list(
        "player", "id", "player__username", "guest__name", "player__is_bot", "status"
    )
    return {
        player: seat for some in batched(players) for player, *seat in games.filter(player__in=some)
    }
