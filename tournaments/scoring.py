"""The close: every game has ended, the ranks are frozen, the seed is revealed.

All of it is safe to run twice, late or beside itself.
"""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from django.db import connection
from django.db.models import Q, QuerySet

from common.batches import batched
from common.clock import utc_now
from games import services as games
from games.events import Cause
from games.models import Game
from games.selectors import may_any_change
from tournaments import log, ranking, standings
from tournaments.entrants import on_the_clock
from tournaments.events import Closed, Lapsed
from tournaments.models import TO_RANK_AGAIN, Status, Tournament

logger = logging.getLogger(__name__)


class Ranked(NamedTuple):
    game: str
    player: int
    rank: int


def due() -> QuerySet[Tournament]:
    """Those with entry over and no clock running, which only wait for a worker."""
    running = on_the_clock().filter(deadline__gt=utc_now())
    return Tournament.objects.with_status(Status.CLOSING).exclude(id__in=running.values("deal"))


def score_due(among: Q = Q()) -> None:  # noqa: B008
    _end_lapsed_lobbies()
    cancelled = on_the_clock().filter(deal__tournament__outcome=Status.CANCELLED).order_by()
    if ids := list(cancelled.values_list("deal", flat=True).distinct()):
        games.end_games_gradually(Game.objects.filter(deal__in=ids), Cause.CANCELLED)
    games.end_overdue_games()
    score_each(among)


def score_each(among: Q) -> None:
    """Close what is over, and rank again what a ruling has changed."""
    closing = due().filter(among).order_by("entrants")
    for tournament in [*closing, *Tournament.objects.filter(among, TO_RANK_AGAIN)]:
        try:
            score(tournament.id)
        except Exception:
            logger.exception("Tournament %s could not be scored", tournament.id)


def score(tournament_id: str) -> None:
    """Does nothing if it is too early, or if an entry or a ruling comes in between."""
    # The lock waits for any entry that was admitted in time, and later ones are refused.
    with log.locked(tournament_id) as tournament:
        if tournament.is_frozen or tournament.status not in (Status.CLOSING, Status.FINAL):
            return
    if may_any_change(Game.objects.filter(deal=tournament_id)):
        return
    log.LOG.read([tournament_id])  # A close cannot be taken back, so every event must be known.

    def overtaken(current: Tournament) -> bool:
        return current.is_frozen or current.revision != tournament.revision

    for ranks in batched(wrongly_ranked(tournament)):
        with log.locked(tournament_id) as current:
            if overtaken(current):
                return
            _write_ranks(tournament_id, ranks)
    spread = standings.Field(tournament).count_scores()
    with log.locked(tournament_id) as current:
        if overtaken(current):
            return
        current.ranked_revision, current.spread = current.revision, spread
        current.save(update_fields=["ranked_revision", "spread"])
        if not current.is_final:
            log.append(current, Closed())


def wrongly_ranked(tournament: Tournament) -> Iterator[Ranked]:
    """The entries whose stored rank is not the one that their games give, with that one."""
    rows = standings.Field(tournament).in_order.values_list(
        "id", "player", "score", "score_move", "score_ms", "entry__rank", named=True
    )
    for rank, row in ranking.ranked(rows, ranking.key_for(tournament.format)):
        if rank != row.entry__rank:
            yield Ranked(row.id, row.player, rank)


def _write_ranks(tournament_id: str, ranks: list[Ranked]) -> None:
    """Plain SQL, since the ORM takes several times as long, all of it under the lock.

    Every row exists. But for an `UPDATE` from a list, PostgreSQL may read the whole table.
    """
    rows = ", ".join(["(%s, %s, %s, %s, FALSE, FALSE, '', '')"] * len(ranks))
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO tournaments_entry"
            " (tournament_id, game_id, player_id, rank, removed, barred, disqualified, unrated)"
            f" VALUES {rows} ON CONFLICT (game_id) DO UPDATE SET rank = excluded.rank",
            [value for each in ranks for value in (tournament_id, *each)],
        )


def _end_lapsed_lobbies() -> None:
    lapsed = Tournament.objects.filter(awaits_host=True, starts_at__lte=utc_now())
    for tournament_id in lapsed.values_list("id", flat=True):
        try:
            with log.locked(tournament_id) as tournament:
                if tournament.awaits_host:
                    log.append(tournament, Lapsed())
        except Exception:
            logger.exception("The lobby of %s could not be ended", tournament_id)
