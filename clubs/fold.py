"""What each event does to a club's row, when it happens and in a rebuild. No queries."""

from msgspec.structs import asdict

from clubs import events
from clubs.models import Club
from common.clock import from_ms
from journal.events import Logged, Unreadable

HIDDEN_NAME = "Hidden club"


def created(club_id: str, at_ms: int, terms: events.Created) -> Club:
    return Club(
        id=club_id, created_at=from_ms(at_ms), head=0, given_name=terms.name, **asdict(terms)
    )


def apply(club: Club, logged: Logged[events.Change]) -> None:
    club.head, at_ms, event = logged
    match event:
        case events.Configured(name, time_zone, private):
            club.given_name, club.time_zone, club.private = name, time_zone, private
        case events.CodeChanged(code):
            club.code = code
        case events.Closed():
            club.closed_at, club.code = from_ms(at_ms), None
        case events.Renamed(name):
            club.given_name = name
        case events.HidingSet(hidden):
            club.hidden = hidden
        case events.Joined():
            club.size += 1
        case events.Left():
            club.size -= 1
        case events.Removed() | events.Readmitted() | events.RoleSet() | events.CalendarReset():
            pass
        case _:
            raise Unreadable(club.id, f"event {logged.seq} does not replay")
    club.name = HIDDEN_NAME if club.hidden else club.given_name
