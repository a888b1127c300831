"""An event, and its place in a stream: the events of one game, or of one tournament. Pure."""

from collections.abc import Callable, Collection, Mapping
from typing import ClassVar, Generic, NamedTuple, TypeVar

import msgspec

from common.errors import Unavailable

T = TypeVar("T")
E = TypeVar("E", covariant=True)


class Event(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Stored for ever. To change one, keep its class and add another with the next `version`."""

    type: ClassVar[str]
    version: ClassVar[int] = 1

    def upgraded(self) -> "Event":
        """The same event in its latest version, which is the only one that other code meets."""
        return self


class Logged(NamedTuple, Generic[E]):
    seq: int
    at_ms: int
    event: E


class Unreadable(Unavailable):
    """Stops one stream. Anyone may be told the problem, so it must name no card."""

    def __init__(self, stream: str, problem: str) -> None:
        super().__init__(f"The log of {stream} cannot be read: {problem}.")
        self.stream = stream


def apart(
    read: Callable[[Collection[str]], Mapping[str, T]], streams: Collection[str]
) -> Mapping[str, T | Unreadable]:
    """`read(streams)`, in which a stream that cannot be read fails no other."""
    try:
        return read(streams)
    except Unreadable as error:
        if len(streams) == 1:
            return {error.stream: error}
    return {name: found for each in streams for name, found in apart(read, [each]).items()}
