"""What a tournament's log holds. It is stored for ever: a change is a new version."""

from enum import StrEnum

import msgspec

VERSION = 1


class EventType(StrEnum):
    CREATED = "created"
    """Its player is the host, and its data the `Terms`."""
    ENTERED = "entered"
    """With `game`."""
    WAIVED = "waived"
    REMOVED = "removed"
    DISQUALIFIED = "disqualified"
    """With `reason` and `staff`."""
    REINSTATED = "reinstated"
    """With `reason` and `staff`."""
    ENTRY_ENDED = "entry_ended"
    CANCELLED = "cancelled"
    CLOSED = "closed"
    CONTINUED = "continued"
    """With `next_round`."""


RULINGS = (EventType.REMOVED, EventType.DISQUALIFIED, EventType.REINSTATED)


class Terms(msgspec.Struct, frozen=True, kw_only=True):
    """The rules, which never change. The seed stays with the deal."""

    name: str
    format: str
    ruleset: str
    undo: str
    starts_ms: int
    duration: int
    clock: int | None
    private: bool = False
    allow_guests: bool = False
    allow_bots: bool = False
    schedule: str = ""
    series: str | None = None
    """The id of the first round, in a later one."""
    round: int = 1
