"""A large answer stays in memory until its caller has taken it, however slowly."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpResponse, HttpResponseBase

from common.errors import RateLimited, Unavailable

LARGE_BYTES = 64 * 1024
"""Less goes out in one write. A download counts as this much, since it holds a part at a time."""
MAX_BYTES_PER_ADDRESS = 24 * 1024**2
MAX_BYTES = 64 * 1024**2

_held: Counter[str] = Counter()


@contextmanager
def room_for(response: HttpResponseBase, address: str) -> Iterator[None]:
    """For use on the event loop, while the answer is sent."""
    size = len(response.content) if isinstance(response, HttpResponse) else LARGE_BYTES
    if size < LARGE_BYTES:
        yield
        return
    if _held[address] >= MAX_BYTES_PER_ADDRESS:
        raise RateLimited("Too many downloads are under way. Let some finish.", retry_after=5)
    if _held.total() >= MAX_BYTES:
        raise Unavailable("Too many downloads are under way. Ask again in a moment.")
    _held[address] += size
    try:
        yield
    finally:
        _held[address] -= size
        if not _held[address]:
            del _held[address]
