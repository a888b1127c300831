"""What staff do to a club. Whoever calls has checked that they may."""

from accounts.models import User
from clubs import events, log, terms
from clubs.models import Club


def rename(*, club: Club, staff: User, name: str) -> Club:
    with log.locked(club.id) as club:
        name = terms.clean_name(name)
        if name != club.given_name:
            log.append(club, events.Renamed(name, staff.pk))
    return club


def set_hidden(*, club: Club, staff: User, hidden: bool) -> Club:
    with log.locked(club.id) as club:
        if hidden != club.hidden:
            log.append(club, events.HidingSet(hidden, staff.pk))
    return club
