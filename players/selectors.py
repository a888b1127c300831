"""What is public about players. Nothing private counts or shows, even to its own player."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts.models import User
from common.clock import utc_now
from common.errors import NotFound
from common.shapes import shaped
from deals.visibility import DealKind
from games.models import UNAIDED, Game
from manx.game import Status as GameStatus
from players.leaderboard import place_of
from players.models import Rating
from players.shapes import Player, Point, Record, Result
from players.skill import Skill
from players.streaks import streak
from tournaments.models import UNRANKED, Entry, Status
from tournaments.results import EXCUSED, MOVED, VOID, times_excused, times_played
from tournaments.standings import searchable

BEST_RESULTS = 5


def get_player(username: str) -> User:
    if player := User.objects.filter(name_key=searchable(username)).first():
        return player
    raise NotFound("There is no player of that name.")


def history_of(player: User) -> QuerySet[Game]:
    """Their public games, the latest first, each with its `entry` if it has one."""
    games = _public_games(player).select_related("deal", "entry__tournament")
    moved = Exists(Entry.objects.filter(MOVED, game=OuterRef("id")))
    return games.annotate(entry_moved=moved).defer("frame").order_by("-created_at", "id")


def profile(player: User) -> Player:
    changes = player.rating_changes.order_by("day").values_list("day", "mu")
    is_rated = player.is_active and not player.is_unrated
    rating = Rating.objects.filter(player=player).first() if is_rated else None
    place, (tournaments, practice) = place_of(player), _records(player)
    return shaped(
        Player,
        player,
        rating=rating and rating.value,
        provisional=rating is None or rating.provisional,
        rank=place and place.rank,
        ratings=[Point(day, Skill(mu).rating) for day, mu in changes],
        streak=streak(times_played(player), utc_now(), times_excused()),
        tournaments=tournaments,
        practice=practice,
        best_results=_best(player),
    )


def _public_games(player: User) -> QuerySet[Game]:
    void = player.entries.filter(Q(removed=True) | Q(tournament__outcome=Status.CANCELLED))
    return Game.objects.filter(player=player, private=False).exclude(id__in=void.values("game"))


def counted_games(player: User) -> QuerySet[Game]:
    """Those that have ended. One with help is left out, and so is a loss that staff excused."""
    ended = _public_games(player).filter(UNAIDED).exclude(status=GameStatus.PLAYING)
    void = player.entries.filter(UNRANKED | VOID | EXCUSED & ~Q(game__status=GameStatus.WON))
    return ended.exclude(id__in=void.values("game"))


def _records(player: User) -> list[Record]:
    won, practice = Q(status=GameStatus.WON), Q(deal__kind=DealKind.PRACTICE)
    counts = counted_games(player).aggregate(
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
        MOVED,
        ~UNRANKED,
        ~VOID,
        rank__isnull=False,
        tournament__outcome=Status.FINAL,
        tournament__private=False,
        tournament__entrants__gt=1,
    )
    in_order = entries.order_by("rank", "-tournament__entrants", "-tournament__starts_at")
    rows = in_order.values_list(
        "tournament", "tournament__name", "tournament__round", "tournament__spread",
        "rank", "game", "game__score",
    )  # fmt: skip
    # The database knows only how many entered, and rulings may have made a field smaller.
    results = [
        Result(tournament, name, number, sum(spread or ()), *placing)  # type: ignore[arg-type]
        for tournament, name, number, spread, *placing in rows[: 10 * BEST_RESULTS]
    ]
    results.sort(key=lambda result: (result.rank, -result.entrants))
    return [result for result in results if result.entrants > 1][:BEST_RESULTS]
