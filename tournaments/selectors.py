"""What reads tournaments."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from accounts.models import User
from common.clock import utc_now
from common.errors import NotFound, Sealed
from common.ids import is_id, resolve_id
from tournaments import ranking
from tournaments.models import UNRANKED, Entry, Schedule, Status, Tournament, TournamentQuerySet
from tournaments.shapes import Total

MAX_TOTALS = 200


class Daily(NamedTuple):
    tournament: Tournament
    winners: list[Entry]
    """Empty until the close. Each has its `player` and `game`."""
    mine: Entry | None


def all_tournaments() -> TournamentQuerySet:
    return Tournament.objects.select_related("deal", "host")


def get_tournament(tournament_id: str) -> Tournament:
    """`daily` is today's, once it has been opened: see `schedule.open_or_get`."""
    tournament_id = resolve_id(tournament_id)
    if is_id(tournament_id) and (found := all_tournaments().filter(id=tournament_id).first()):
        return found
    raise NotFound("There is no such tournament.")


def listed_tournaments() -> TournamentQuerySet:
    """Those that may appear in a general list: public, and no hourly race that nobody entered."""
    empty_race = Q(schedule=Schedule.HOURLY, entrants=0, ends_at__lte=utc_now())
    return all_tournaments().filter(private=False).exclude(empty_race).order_by("-starts_at", "id")


def tournaments_of(user: User) -> TournamentQuerySet:
    """Those that they host or have entered. For their own eyes: private ones are among them."""
    entered = Entry.objects.filter(player=user, removed=False).values("tournament")
    return all_tournaments().filter(Q(host=user) | Q(id__in=entered)).order_by("-starts_at", "id")


def dailies_in(year: int, month: int, viewer: int | None) -> list[Daily]:
    """A month of the calendar, in three queries."""
    start = datetime(year, month, 1, tzinfo=UTC)
    end = (start + timedelta(days=31)).replace(day=1)
    dailies = list(
        all_tournaments()
        .filter(schedule=Schedule.DAILY, starts_at__gte=start, starts_at__lt=end)
        .order_by("starts_at")
    )
    entries = Entry.objects.select_related("player", "game")
    winners = defaultdict(list)
    final = [daily for daily in dailies if daily.is_final]
    for entry in entries.filter(tournament__in=final, rank=1).order_by("player_id"):
        winners[entry.tournament_id].append(entry)
    own = entries.filter(tournament__in=dailies, player=viewer) if viewer else entries.none()
    mine = {entry.tournament_id: entry for entry in own}
    return [Daily(daily, winners[daily.id], mine.get(daily.id)) for daily in dailies]


def first_daily() -> Tournament | None:
    return Tournament.objects.filter(schedule=Schedule.DAILY).order_by("starts_at").first()


def rounds_of(tournament: Tournament) -> TournamentQuerySet:
    """All rounds of its series, the first one first."""
    return all_tournaments().filter(series=tournament.series).order_by("round")


def running_totals(tournament: Tournament) -> list[Total]:
    """The leaders by the sum of their scores in all rounds of its series, as they stand."""
    if tournament.schedule:
        return []
    rounds = rounds_of(tournament).exclude(outcome=Status.CANCELLED)
    entries = Entry.objects.filter(tournament__in=rounds)
    rows = (
        entries.exclude(UNRANKED)
        .exclude(player__in=entries.filter(removed=True).values("player"))
        .values_list("player__username", "player__is_bot")
        .annotate(total=Sum("game__score"), rounds=Count("*"))
        .order_by("-total", "player__username")[:MAX_TOTALS]
    )
    return [Total(rank, *row) for rank, row in ranking.ranked(rows, lambda row: row[2])]


def require_final(tournament: Tournament) -> None:
    if tournament.outcome == Status.CANCELLED:
        raise Sealed("This tournament was cancelled, so its deal was never played.")
    if not tournament.is_final:
        raise Sealed("This tournament has not closed yet. Come back at the close.")
