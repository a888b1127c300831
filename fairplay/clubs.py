"""What staff do about a club. Each returns its line in the log, or nothing if it was so."""

from accounts.models import User
from clubs import takedowns
from clubs.models import Club
from fairplay.actions import Kind, acting, record
from fairplay.models import Action
from fairplay.selectors import owners_of

NEUTRAL_NAME = "Club"


def rename(club: Club, *, staff: User, reason: str, name: str = "") -> Action | None:
    with acting(Kind.RENAME_CLUB, staff, reason, club=club, old_name=club.given_name) as action:
        renamed = takedowns.rename(club=club, staff=staff, name=name.strip() or NEUTRAL_NAME)
        action.new_name = renamed.given_name
        return (
            record(action, tell=owners_of(club.id)) if action.new_name != action.old_name else None
        )


def hide(club: Club, *, staff: User, reason: str) -> Action | None:
    return _set_hidden(Kind.HIDE_CLUB, club, staff, reason)


def show(club: Club, *, staff: User, reason: str) -> Action | None:
    return _set_hidden(Kind.SHOW_CLUB, club, staff, reason)


def _set_hidden(kind: Action.Kind, club: Club, staff: User, reason: str) -> Action | None:
    with acting(kind, staff, reason, club=club) as action:
        after = takedowns.set_hidden(club=club, staff=staff, hidden=kind == Kind.HIDE_CLUB)
        return record(action, tell=owners_of(club.id)) if after.hidden != club.hidden else None
