"""What a game's log holds. It refers to the seed and the player, and holds neither."""

from enum import StrEnum
from typing import TypeAlias, get_args

from msgspec.structs import astuple

from journal.events import Event
from manx.game import UndoPolicy


class Cause(StrEnum):
    """Why a game was ended for its player."""

    CLOCK = "clock"
    REMOVED = "removed"
    CANCELLED = "cancelled"
    DELETED = "deleted"


class StartedV1(Event, frozen=True):
    type = "started"
    player: int
    deal: str
    ruleset: str
    undo: UndoPolicy
    starts_ms: int
    deadline_ms: int | None

    def upgraded(self) -> "Started":
        return Started(*astuple(self))


class Started(StartedV1, frozen=True):
    version = 2
    opening: tuple[str, ...] = ()
    """The moves, not the player's, that lead to the position that the game starts from."""
    par: int | None = None
    """In a puzzle, the fewest moves that win from there."""


class Moved(Event, frozen=True):
    type = "moved"
    move: str


class TimedOutV1(Event, frozen=True):
    type = "timed_out"

    def upgraded(self) -> "TimedOut":
        """Where it was not the clock, an `Explained` says so."""
        return TimedOut(Cause.CLOCK)


class TimedOut(Event, frozen=True):
    type, version = "timed_out", 2
    cause: Cause


Step: TypeAlias = Moved | TimedOut
"""What follows the start. Each makes a frame."""

# Notes take no `seq`, and make no frame.


class Hinted(Event, frozen=True):
    type = "hinted"
    position: int | None
    """The `seq` that it was for, where that is known."""
    move: str = ""


class PrivacySet(Event, frozen=True):
    type = "privacy_set"
    private: bool


class Explained(Event, frozen=True):
    """The cause of a `TimedOutV1`."""

    type = "explained"
    cause: Cause


class Adopted(Event, frozen=True):
    """Its player was a guest, who has signed in to this account."""

    type = "adopted"
    player: int


class Challenged(Event, frozen=True):
    """It is played against one of these, on the same deal."""

    type = "challenged"
    rival: str | None = None
    """An ended game."""
    pacer: int | None = None
    """A level."""


class Held(Event, frozen=True):
    """It waits for a `Released`, whatever the time. Until then its start is provisional."""

    type = "held"


class Released(Event, frozen=True):
    type = "released"
    starts_ms: int
    deadline_ms: int


Note: TypeAlias = Hinted | PrivacySet | Explained | Adopted | Challenged | Held | Released

STORED = (StartedV1, Started, Moved, TimedOutV1, TimedOut, *get_args(Note))
