"""Who is on the leaderboard, and where. It only reads.

Provisional ratings come after all others. So a new site's is not empty, and yet one lucky day
passes nobody who has played five.
"""

from datetime import timedelta

from django.db.models import Q, QuerySet

from accounts.models import User
from common.clock import utc_now
from players.models import RatedDay, Rating
from players.shapes import Leader
from tournaments import ranking

SIZE = 100
DAYS_AWAY = 30


def top_rated(count: int = SIZE) -> list[Leader]:
    in_order = _listed().order_by("provisional", "-value", "player_id")
    rows = in_order.values_list("player__username", "value", "provisional")[:count]
    return [Leader(rank, *row) for rank, row in ranking.ranked(rows, lambda row: row[1:])]


def place_of(player: User) -> Leader | None:
    """Their row, however far down."""
    if (own := _listed().filter(player=player).first()) is None:
        return None
    higher, settled = Q(value__gt=own.value), Q(provisional=False)
    above = _listed().filter(settled | higher if own.provisional else settled & higher)
    return Leader(1 + above.count(), str(player), own.value, own.provisional)


def is_behind() -> bool:
    """Have results been rated that it does not show yet?"""
    return RatedDay.objects.filter(published=False).exists()


def _listed() -> QuerySet[Rating]:
    recent = Rating.objects.filter(day__gte=utc_now().date() - timedelta(days=DAYS_AWAY))
    return recent.exclude(player__in=User.objects.filter(Q(is_active=False) | Q(is_unrated=True)))
