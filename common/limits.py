"""Rate limits, as token buckets."""

import threading
import time
from collections.abc import Hashable

from cachetools import LRUCache
from django.conf import settings

from common.errors import RateLimited


class RateLimit:
    def __init__(self, description: str, *, per_second: float, burst: int) -> None:
        self.description = description
        self._interval = 1 / per_second
        self._burst = burst
        self._full_at: LRUCache[Hashable, float] = LRUCache(100_000)
        self._lock = threading.Lock()

    def spend(self, key: Hashable) -> None:
        """Count one use by `key`, or raise `RateLimited`."""
        if not settings.RATE_LIMITS:
            return
        now = time.monotonic()
        with self._lock:
            full_at = max(self._full_at.get(key, now), now) + self._interval
            wait = full_at - now - self._burst * self._interval
            if wait > 0:
                raise RateLimited(f"Too fast: the limit is {self.description}.", retry_after=wait)
            self._full_at[key] = full_at

    def refund(self, key: Hashable) -> None:
        """Take back one use that turned out not to count."""
        with self._lock:
            if key in self._full_at:
                self._full_at[key] -= self._interval
