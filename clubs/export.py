"""What clubs hold about one person."""

from collections.abc import Iterator

from accounts.models import User
from clubs import selectors
from common.clock import from_ms


def memberships(user: User) -> Iterator[dict[str, object]]:
    own = selectors.memberships_of(user.pk)
    for club in selectors.clubs_of(user.pk).filter(id__in=own):
        member = own[club.id]
        about = {"id": club.id, "name": club.name, "time_zone": club.time_zone}
        yield {**about, "is_owner": member.is_owner, "guest_name": member.name or None}


def removals(user: User) -> Iterator[dict[str, object]]:
    for club, at, name in user.club_removals.values_list("club", "removed_at", "name"):
        yield {"club": club, "removed_at": at, "guest_name": name or None}


def history(user: User) -> Iterator[dict[str, object]]:
    """Only ids, since they may no longer see a club that they have left."""
    rows = user.club_events.order_by("id").values_list("club", "type", "at_ms", "data")
    for club, kind, at_ms, data in rows:
        yield {"club": club, "type": kind, "at": from_ms(at_ms), **data}
