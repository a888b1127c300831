"""What is public about players. Nothing private counts or shows, even to its own player."""

from datetime import date
from typing import NamedTuple

import msgspec
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from common.errors import NotFound
from common.shapes import Listing
from deals.visibility import DealKind
from games.models import Game
from manx.game import Status as GameStatus
from players.models import Rating
from players.skill import Skill
from players.streaks import Streak, streak
from tournaments import ranking
from tournaments.models import UNRANKED, Entry, Status
from tournaments.results import days_played
from tournaments.standings import searchable

LEADERBOARD_SIZE = 100
BEST_RESULTS = 5


class Leader(msgspec.Struct):
    rank: int
    player: str
    rating: int


class Leaderboard(Listing[Leader]):
    me: Leader | None


class Point(msgspec.Struct):
    day: date
    rating: int


class Record(NamedTuple):
    """Of games that have ended."""

    games: int
    wins: int

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None


class Profile(NamedTuple):
    player: User
    place: Leader | None
    ratings: list[Point]
    streak: Streak
    tournaments: Record
    practice: Record
    best_results: list[Entry]

    @property
    def overall(self) -> Record:
        return Record(*map(sum, zip(self.tournaments, self.practice, strict=True)))


def get_player(username: str) -> User:
    if player := User.objects.filter(name_key=searchable(username)).first():
        return player
    raise NotFound("There is no player of that name.")


def top_rated(count: int = LEADERBOARD_SIZE) -> list[Leader]:
    rows = _listed().order_by("-value", "player_id").values_list("player__username", "value")
    return [Leader(rank, *row) for rank, row in ranking.ranked(rows[:count], lambda row: row[1])]


def place_of(player: User) -> Leader | None:
    """Their row of the leaderboard, however far down."""
    if (rating := _listed().filter(player=player).first()) is None:
        return None
    return Leader(1 + _listed().filter(value__gt=rating.value).count(), str(player), rating.value)


def streak_of(player: User) -> Streak:
    return streak(days_played(player), timezone.now().date())


def history_of(player: User) -> QuerySet[Game]:
    """Their public games, the latest first, each with its `entry` if it has one."""
    games = _public_games(player).select_related("deal", "entry__tournament")
    return games.defer("frame").order_by("-created_at", "id")


def profile(player: User) -> Profile:
    changes = player.rating_changes.order_by("day").values_list("day", "mu", "sigma")
    ratings = [Point(day, Skill(mu, sigma).rating) for day, mu, sigma in changes]
    tournaments, practice = _records(player)
    return Profile(
        player, place_of(player), ratings, streak_of(player), tournaments, practice, _best(player)
    )


def _listed() -> QuerySet[Rating]:
    return Rating.objects.exclude(player__in=User.objects.filter(is_active=False))


def _public_games(player: User) -> QuerySet[Game]:
    void = player.entries.filter(Q(removed=True) | Q(tournament__outcome=Status.CANCELLED))
    return Game.objects.filter(player=player, private=False).exclude(id__in=void.values("game"))


def _records(player: User) -> tuple[Record, Record]:
    ended = _public_games(player).exclude(status=GameStatus.PLAYING)
    counted = ended.exclude(id__in=player.entries.filter(UNRANKED).values("game"))
    won, practice = Q(status=GameStatus.WON), Q(deal__kind=DealKind.PRACTICE)
    counts = counted.aggregate(
        entered=Count("id", filter=~practice),
        entered_won=Count("id", filter=~practice & won),
        practised=Count("id", filter=practice),
        practised_won=Count("id", filter=practice & won),
    )
    return (
        Record(counts["entered"], counts["entered_won"]),
        Record(counts["practised"], counts["practised_won"]),
    )


def _best(player: User) -> list[Entry]:
    """By rank, then by the size of the field. Coming first of one is no result."""
    entries = player.entries.filter(
        rank__isnull=False,
        tournament__outcome=Status.FINAL,
        tournament__private=False,
        tournament__entrants__gt=1,
    )
    in_order = entries.order_by("rank", "-tournament__entrants", "-tournament__starts_at")
    return list(in_order.select_related("tournament", "game")[:BEST_RESULTS])
