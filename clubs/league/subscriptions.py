"""The address of a club's calendar. Calendar programs send no cookie, so it carries a key."""

from django.db.models import Q
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from clubs import selectors
from clubs.models import Club


def path_for(club: Club, viewer: int | None) -> str:
    """A member's has a key even while the club is public, since it may not stay so."""
    path = f"{club.get_absolute_url()}calendar.ics"
    return (
        f"{path}?key={_key(club.id, viewer)}"
        if viewer and selectors.member_of(club, viewer)
        else path
    )


def club_for(club_id: str, key: str) -> Club:
    """As the key's member may see it today. A guest's key passes to the account they sign in to."""
    player = selectors.row_id(key.partition("-")[0])
    holder = None
    if constant_time_compare(key, _key(club_id, player)):
        heir = User.objects.filter(id=player).values("heir")
        holders = User.objects.filter(Q(id=player, heir=None) | Q(id__in=heir), is_active=True)
        holder = holders.values_list("id", flat=True).first()
    return selectors.get_club(club_id, holder)


def _key(club_id: str, player: int) -> str:
    digest = salted_hmac(__name__, f"{club_id} {player}", algorithm="sha256").hexdigest()
    return f"{player}-{digest[:32]}"
