"""Each racer's place and neighbours. One pass over the standings' index serves them all."""

from bisect import bisect_left
from collections.abc import Collection

from broadcast.stories.audience import Viewer
from broadcast.stories.shapes import Place, Rivals, seat_of
from common.batches import batched
from common.errors import Invalid
from games.models import Game
from games.selectors import all_games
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
    games = _games(tournament, [rows[place][0] for place in near])

    def rival(place: int) -> Place:
        game, rank = games[rows[place][0]], 1 + bisect_left(rows, _key(rows[place]), key=_key)
        return Place(**seat_of(game), rank=rank, status=game.status, score=rows[place][1])

    at = {place: rival(place) for place in near if rows[place][0] in games}
    return dict.fromkeys(viewers, Rivals(tournament.id, len(rows))) | {
        player: Rivals(tournament.id, len(rows), *map(at.get, (place, place - 1, place + 1)))
        for player, place in places.items()
    }


def _key(row: tuple[int, ...]) -> ranking.Key:
    _, score, first, second = row
    return -score, first, second


def _games(tournament: Tournament, players: list[int]) -> dict[int, Game]:
    games = all_games().filter(deal=tournament.id)
    return {
        game.player_id: game for some in batched(players) for game in games.filter(player__in=some)
    }
