"""Tells this process, and any others, what has been committed.

The bus only notifies and may lose anything: listeners compare what they know with the database.
"""

import logging
import threading
from collections.abc import Callable, Container, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import NamedTuple

import msgspec
import redis
from django.conf import settings
from django.db import transaction
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)


class Notice(NamedTuple):
    topic: str
    payload: str


class Listener(NamedTuple):
    hear: Callable[[Sequence[Notice]], None]
    """Called on the publisher's thread."""
    topics: Container[str]
    """What this process subscribes to in Redis."""


listener: Listener | None = None


def publish(notices: Sequence[Notice]) -> None:
    """Never waits for Redis, and never fails because of it."""
    if here := listener:
        here.hear(notices)
    if settings.REDIS_URL:
        _relay(settings.REDIS_URL).send(notices, here.topics if here else ())


def publish_on_commit(*notices: Notice) -> None:
    transaction.on_commit(partial(publish, notices))


class Relay:
    """Publishes to Redis from a thread, in one round trip for all that is waiting."""

    MAX_BACKLOG = 20_000

    # Skips a topic that only the publisher has subscribed to, as it has for every player's own
    # game. Reading those echoes back would cost more than deciding the moves.
    SCRIPT = """
        for _, notice in ipairs(cjson.decode(ARGV[1])) do
            if redis.call('PUBSUB', 'NUMSUB', notice[1])[2] > notice[3] then
                redis.call('PUBLISH', notice[1], notice[2])
            end
        end
    """

    def __init__(self, url: str) -> None:
        client = redis.Redis.from_url(
            url, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1)
        )
        self._script = client.register_script(self.SCRIPT)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="relay")
        self._lock = threading.Lock()
        self._backlog: list[tuple[str, str, int]] = []
        self._failing = False

    def send(self, notices: Sequence[Notice], own_topics: Container[str]) -> None:
        with self._lock:
            idle = not self._backlog
            if len(self._backlog) < self.MAX_BACKLOG:
                self._backlog += [(*each, int(each.topic in own_topics)) for each in notices]
        if idle:
            self._thread.submit(self._drain)

    def _drain(self) -> None:
        with self._lock:
            backlog, self._backlog = self._backlog, []
        try:
            self._script(args=[msgspec.json.encode(backlog)])
        except redis.RedisError as error:
            if not self._failing:
                logger.warning("Redis is out of reach, so watchers will lag: %s", error)
            self._failing = True
        else:
            self._failing = False


_relay = cache(Relay)
