"""What the log holds. Names and fields are stored for ever: a change is a new version."""

from enum import StrEnum
from typing import NamedTuple

import msgspec

from manx.game import UndoPolicy

VERSION = 1


class EventType(StrEnum):
    STARTED = "started"
    MOVED = "moved"
    TIMED_OUT = "timed_out"


class Event(NamedTuple):
    seq: int
    type: str
    at_ms: int
    move: str
    """Empty unless the type is `moved`."""


class Terms(msgspec.Struct, frozen=True):
    """The data of `started`. It refers to the seed and the player, and holds neither."""

    player: int
    deal: str
    ruleset: str
    undo: UndoPolicy
    starts_ms: int
    deadline_ms: int | None
