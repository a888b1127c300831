"""What reads tournaments."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from accounts.models import User
from common.clock import utc_now
from common.errors import Invalid, NotFound, Sealed
from common.ids import is_id, resolve_id
from tournaments import ranking
from tournaments.models import UNRANKED, Entry, Schedule, Status, Tournament, TournamentQuerySet
from tournaments.shapes import Total
from tournaments.standings import searchable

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
    public = all_tournaments().filter(private=False, hidden=False)
    return public.exclude(empty_race).order_by("-starts_at", "id")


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
    entries = Entry.objects.select_related("player", "game__player", "game__guest")
    winners = defaultdict(list)
    final = [daily for daily in dailies if daily.is_final and not daily.voided]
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


def latest_entry_of(tournament: Tournament, player: str) -> Entry:
    """In its series, of the entrant with this name or this game."""
    entries, key = Entry.objects.filter(tournament__series=tournament.series), searchable(player)
    named = entries.filter(
        Q(game__guest__name_key=key)
        | Q(player__name_key=key, game__guest=None)
        | Q(player__name_key=key, player__is_guest=True)
    )
    by_game = entries.filter(game=player) if is_id(player) else entries.none()
    players = {*by_game.values_list("player")} or {*named.values_list("player")}
    if not players:
        raise NotFound("Nobody of that name has entered.")
    if len(players) > 1:
        raise Invalid.at("player", "Two entrants have that name. Give the id of the game instead.")
    return entries.filter(player__in=players.pop()).latest("tournament__round")


def running_totals(tournament: Tournament, viewer: int | None = None) -> list[Total]:
    """The leaders by the sum of their scores in all rounds of its series, as they stand."""
    if tournament.schedule:
        return []
    rounds = rounds_of(tournament).filter(voided="").exclude(outcome=Status.CANCELLED)
    entries = Entry.objects.filter(tournament__in=rounds)
    rows = (
        entries.exclude(UNRANKED)
        .exclude(player__in=entries.filter(removed=True).values("player"))
        .values_list("player")
        .annotate(total=Sum("game__score"), rounds=Count("*"))
        .order_by("-total", "player")[:MAX_TOTALS]
    )
    theirs = entries.filter(player__in=[player for player, _, _ in rows])
    names = theirs.order_by("tournament__round").values_list(
        "player", "game__guest__name", "player__username", "player__is_bot"
    )
    latest = {
        player: (guest_name or username, is_bot, bool(guest_name), player == viewer)
        for player, guest_name, username, is_bot in names
    }
    ranked = ranking.ranked(rows, lambda row: row[1])
    totals = [Total(rank, *latest[player], *sums) for rank, (player, *sums) in ranked]
    return sorted(totals, key=lambda total: (total.rank, total.player))


def require_final(tournament: Tournament) -> None:
    if tournament.outcome == Status.CANCELLED:
        raise Sealed("This tournament was cancelled, so its deal was never played.")
    if not tournament.is_final:
        raise Sealed("This tournament has not closed yet. Come back at the close.")
