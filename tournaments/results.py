"""The results that count towards a player's record. Only this says which those are."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from accounts.models import User
from tournaments.models import UNRANKED, Entry, Schedule, Status, Tournament, TournamentQuerySet


class RatedResult(NamedTuple):
    tournament: str
    day: date
    """No other has the same."""
    basis: int
    """Grows when the ranks of this or an earlier one change."""

    def __str__(self) -> str:
        return self.tournament

    def ranks(self) -> list[tuple[int, int]]:
        """Each ranked player's rank and id, the best first."""
        entries = Entry.objects.filter(tournament=self.tournament, rank__isnull=False)
        return sorted(entries.values_list("rank", "player"))  # type: ignore[arg-type]


def rated() -> TournamentQuerySet:
    """The rated tournaments that have closed, in order."""
    closed = Tournament.objects.filter(schedule=Schedule.DAILY, outcome=Status.FINAL)
    return closed.order_by("starts_at")


def rated_results() -> Iterator[RatedResult]:
    """Up to any that is waiting to be ranked again."""
    basis = 0
    for tournament, start, revision, ranked_revision in rated().values_list(
        "id", "starts_at", "revision", "ranked_revision"
    ):
        if ranked_revision != revision:
            return
        basis += revision + 1
        yield RatedResult(tournament, start.date(), basis)


def days_played(player: User) -> list[date]:
    dailies = player.entries.exclude(UNRANKED).filter(tournament__schedule=Schedule.DAILY)
    return [start.date() for start in dailies.values_list("tournament__starts_at", flat=True)]
