"""A limit on how many of something one caller holds at once, over all processes."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
import redis
from django.conf import settings

from common.errors import RateLimited
from common.guards.ledger import impatient_client
from common.ids import new_id

CENSUS_SECONDS = 1
EXPIRY_SECONDS = 3

# Each process leaves its whole count and takes the others'. So a killed process's share expires,
# and a Redis that has lost everything is right again at the next census.
_EXCHANGE = """
    local index, own, counts, expiry = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
    local others = {}
    for _, process in ipairs(redis.call('SMEMBERS', index)) do
        local theirs = process ~= own and redis.call('GET', process)
        if theirs then table.insert(others, theirs) else redis.call('SREM', index, process) end
    end
    redis.call('SET', own, counts, 'EX', expiry)
    redis.call('SADD', index, own)
    return others
"""


class Occupancy:
    """For use on the event loop. What other processes hold is known a census late."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._here: Counter[str] = Counter()
        self._elsewhere: list[dict[str, int]] = []
        self._census: threading.Thread | None = None

    @contextmanager
    def held(self, key: str, *, limit: int, refusal: str) -> Iterator[None]:
        if not settings.RATE_LIMITS:
            yield
            return
        if self._here[key] + sum(counts.get(key, 0) for counts in self._elsewhere) >= limit:
            raise RateLimited(refusal, retry_after=EXPIRY_SECONDS)
        self._here[key] += 1
        self._start_census()
        try:
            yield
        finally:
            self._here[key] -= 1
            if not self._here[key]:
                del self._here[key]

    def _start_census(self) -> None:
        if settings.REDIS_URL and not self._census:
            self._census = threading.Thread(
                target=self._take_censuses, args=[settings.REDIS_URL], name="census", daemon=True
            )
            self._census.start()

    def _take_censuses(self, url: str) -> None:
        exchange = impatient_client(url).register_script(_EXCHANGE)
        keys = [f"census:{self._name}", f"census:{self._name}:{new_id()}"]
        while True:
            try:
                others = exchange(keys, [msgspec.json.encode(dict(self._here)), EXPIRY_SECONDS])
            except redis.RedisError:
                others = []
            self._elsewhere = [msgspec.json.decode(counts) for counts in others]
            time.sleep(CENSUS_SECONDS)
