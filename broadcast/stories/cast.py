"""Whom a tournament's story follows: a few entries, however large the field."""

from typing import NamedTuple

from broadcast.stories.tracks import Track, tracks_of
from games.models import Game
from games.selectors import games_with_ids
from manx.game import Status
from tournaments import ranking
from tournaments.models import Tournament
from tournaments.standings import Field

LEADERS = 32
CHASERS = 8
"""The best games in play below the leaders, who may all have finished."""
CHASERS_WITHIN = 500


class Actor(NamedTuple):
    rank: int
    game: Game
    track: Track


class Cast(NamedTuple):
    actors: list[Actor]
    """In the order of the standings."""
    others: ranking.Key | None
    """The best result outside the leaders. Results never get worse, so it is their best ever."""


def cast_of(tournament: Tournament) -> Cast:
    key = ranking.key_for(tournament.format)
    rows = Field(tournament).in_order.values_list(
        "id", "status", "score", "score_move", "score_ms", named=True
    )
    depth = LEADERS + 1 if tournament.outcome else CHASERS_WITHIN
    places = list(ranking.ranked(rows[:depth], key))
    leaders, rest = places[:LEADERS], places[LEADERS:]
    chasers = [(rank, row) for rank, row in rest if row.status == Status.PLAYING][:CHASERS]
    ranks = {row.id: rank for rank, row in leaders + chasers}

    # Moves go on between the two queries, so the leaders are put in order by the later one.
    games = sorted(games_with_ids([*ranks]), key=lambda game: (key(game), game.player_id))
    tracks = tracks_of(games)
    actors = [
        Actor(rank if place < LEADERS else max(rank, ranks[game.id]), game, tracks[game.id])
        for place, (rank, game) in enumerate(ranking.ranked(games, key))
        if game.id in tracks
    ]
    return Cast(actors, key(rest[0][1]) if rest and rest[0][1].score else None)
