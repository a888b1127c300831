"""What is public about players. Nothing private counts or shows, even to its own player."""

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from common.clock import utc_now
from common.errors import NotFound
from common.shapes import shaped
from deals.visibility import DealKind
from games.models import Game
from manx.game import Status as GameStatus
from players.models import Rating
from players.shapes import Leader, Player, Point, Record, Result
from players.skill import Skill
from players.streaks import streak
from tournaments import ranking
from tournaments.models import UNRANKED, Status
from tournaments.results import days_played
from tournaments.standings import searchable

LEADERBOARD_SIZE = 100
BEST_RESULTS = 5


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


def history_of(player: User) -> QuerySet[Game]:
    """Their public games, the latest first, each with its `entry` if it has one."""
    games = _public_games(player).select_related("deal", "entry__tournament")
    return games.defer("frame").order_by("-created_at", "id")


def profile(player: User) -> Player:
    changes = player.rating_changes.order_by("day").values_list("day", "mu", "sigma")
    place, (tournaments, practice) = place_of(player), _records(player)
    return shaped(
        Player,
        player,
        rating=place and place.rating,
        rank=place and place.rank,
        ratings=[Point(day, Skill(mu, sigma).rating) for day, mu, sigma in changes],
        streak=streak(days_played(player), utc_now().date()),
        tournaments=tournaments,
        practice=practice,
        best_results=_best(player),
    )


def _listed() -> QuerySet[Rating]:
    return Rating.objects.exclude(player__in=User.objects.filter(is_active=False))


def _public_games(player: User) -> QuerySet[Game]:
    void = player.entries.filter(Q(removed=True) | Q(tournament__outcome=Status.CANCELLED))
    return Game.objects.filter(player=player, private=False).exclude(id__in=void.values("game"))


def _records(player: User) -> list[Record]:
    ended = _public_games(player).exclude(status=GameStatus.PLAYING)
    counted = ended.exclude(id__in=player.entries.filter(UNRANKED).values("game"))
    won, practice = Q(status=GameStatus.WON), Q(deal__kind=DealKind.PRACTICE)
    counts = counted.aggregate(
        entered=Count("id", filter=~practice),
        entered_won=Count("id", filter=~practice & won),
        practised=Count("id", filter=practice),
        practised_won=Count("id", filter=practice & won),
    )
    pairs = [(counts[kind], counts[f"{kind}_won"]) for kind in ("entered", "practised")]
    return [Record(games, wins, wins / games if games else None) for games, wins in pairs]


def _best(player: User) -> list[Result]:
    """By rank, then by the size of the field. Coming first of one is no result."""
    entries = player.entries.filter(
        rank__isnull=False,
        tournament__outcome=Status.FINAL,
        tournament__private=False,
        tournament__entrants__gt=1,
    )
    in_order = entries.order_by("rank", "-tournament__entrants", "-tournament__starts_at")
    rows = in_order.values_list(
        "tournament", "tournament__name", "tournament__round", "tournament__entrants",
        "rank", "game", "game__score",
    )  # fmt: skip
    return [Result(*row) for row in rows[:BEST_RESULTS]]  # type: ignore[arg-type]
