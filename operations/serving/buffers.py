"""A body stays in memory until it has arrived or been taken, however slow its caller is."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from common.errors import RateLimited, Unavailable

KIB, MIB = 1024, 1024**2


class Buffers:
    """For use on the event loop. Small ones are not counted, so moves and pages always fit."""

    def __init__(self, what: str, *, large: int, per_address: int, in_all: int) -> None:
        self.large = large
        self._detail = f"Too many large {what} are under way. Try again in a moment."
        self._per_address = per_address
        self._in_all = in_all
        self._held: Counter[str] = Counter()

    @contextmanager
    def holding(self, size: int, address: str) -> Iterator[None]:
        if size < self.large:
            yield
            return
        if self._held[address] >= self._per_address:
            raise RateLimited(self._detail, retry_after=5)
        if self._held.total() >= self._in_all:
            raise Unavailable(self._detail)
        self._held[address] += size
        try:
            yield
        finally:
            self._held[address] -= size
            if not self._held[address]:
                del self._held[address]


REQUESTS = Buffers("requests", large=4 * KIB, per_address=8 * MIB, in_all=32 * MIB)
ANSWERS = Buffers("downloads", large=64 * KIB, per_address=24 * MIB, in_all=64 * MIB)
