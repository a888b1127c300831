"""A tournament's games as plain rows, since there may be thousands."""

from collections.abc import Iterator
from itertools import starmap

import msgspec
from django.db.models import QuerySet

from games.models import Game
from manx.game import Status
from tournaments.ranking import TIE_BREAKS, Place, TieBreak
from tournaments.shapes import Standing

ENTRANT_COLUMNS = "id", "player", "player__username", "guest__name", "player__is_bot", "status"
ROW_COLUMNS = (
    *ENTRANT_COLUMNS, "score", "score_move", "score_ms",
    "entry__rank", "entry__removed", "entry__disqualified", "entry__unrated",
)  # fmt: skip


class Entrant(msgspec.Struct, array_like=True, gc=False):
    game: str
    player_id: int
    username: str
    guest_name: str | None
    is_bot: bool
    status: Status

    @property
    def player(self) -> str:
        return self.guest_name or self.username

    @property
    def is_guest(self) -> bool:
        return bool(self.guest_name)


class Row(Entrant):
    """With their result, and any ruling on it."""

    score: int
    score_move: int
    score_ms: int
    rank: int | None
    removed: bool
    disqualified: str
    unrated: str
    decided_by: TieBreak | None = None

    def standing(self, rank: int | None) -> Standing:
        return Standing(
            rank=rank,
            player=self.player,
            is_bot=self.is_bot,
            game=self.game,
            status=self.status,
            score=self.score,
            score_move=self.score_move,
            score_ms=self.score_ms,
            disqualified=None if rank else self.disqualified or None,
            is_guest=self.is_guest,
            unrated=self.unrated or None,
            decided_by=self.decided_by if rank else None,
        )


def on_the_clock() -> QuerySet[Game]:
    """The games in play in all tournaments, which have an index to themselves."""
    return Game.objects.filter(status=Status.PLAYING, deadline__isnull=False)


def best_first(games: QuerySet[Game], tournament_format: str) -> QuerySet[Game]:
    """Those that share a rank are listed by account, whichever entered first."""
    return games.order_by("-score", *TIE_BREAKS[tournament_format], "player_id")


def places_of(games: QuerySet[Game], tournament_format: str) -> QuerySet[Game, Place]:
    """In order. An index holds all of this."""
    columns = "score", *TIE_BREAKS[tournament_format], "player"
    return best_first(games, tournament_format).values_list(*columns)


def entrants_of(games: QuerySet[Game]) -> Iterator[Entrant]:
    return starmap(Entrant, games.values_list(*ENTRANT_COLUMNS).iterator())


def rows_of(games: QuerySet[Game]) -> Iterator[Row]:
    return starmap(Row, games.values_list(*ROW_COLUMNS))
