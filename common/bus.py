"""Tells this process, and any others, what has been committed.

The bus only notifies and may lose anything: listeners compare what they know with the database.
"""

import logging
import threading
from collections.abc import Callable, Container, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, NamedTuple

import msgspec
import redis
from django.conf import settings
from django.db import transaction
from redis.backoff import NoBackoff
from redis.retry import Retry

from common import metrics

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


def channel_prefix(url: str) -> str:
    """Redis has one set of channels for all its databases, which other sites may be using."""
    return f"{redis.ConnectionPool.from_url(url).connection_kwargs.get('db', 0)}:"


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
        # A bare connection: the pool and the client around it cost more than the call itself.
        pool = redis.ConnectionPool.from_url(url, socket_timeout=1, socket_connect_timeout=1)
        self._connection: Any = pool.make_connection()
        self._prefix = channel_prefix(url)
        self._retry = Retry(NoBackoff(), 1)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="relay")
        self._lock = threading.Lock()
        self._backlog: list[tuple[str, str, int]] = []
        self._failing = False

    def send(self, notices: Sequence[Notice], own_topics: Container[str]) -> None:
        with self._lock:
            idle = not self._backlog
            if len(self._backlog) < self.MAX_BACKLOG:
                self._backlog += [
                    (self._prefix + topic, payload, int(topic in own_topics))
                    for topic, payload in notices
                ]
            else:
                metrics.NOTICE_DROPS.inc(len(notices))
        if idle:
            self._thread.submit(self._drain)

    def _drain(self) -> None:
        with self._lock:
            backlog, self._backlog = self._backlog, []
        try:
            self._retry.call_with_retry(partial(self._call, backlog), lambda error: None)
        except redis.RedisError as error:
            metrics.NOTICE_DROPS.inc(len(backlog))
            if not self._failing:
                logger.warning("Redis is out of reach, so watchers will lag: %s", error)
            self._failing = True
        else:
            self._failing = False

    def _call(self, backlog: list[tuple[str, str, int]]) -> None:
        """After a failure the connection has closed itself, and the next call opens it again."""
        self._connection.send_command("EVAL", self.SCRIPT, 0, msgspec.json.encode(backlog))
        self._connection.read_response()


_relay = cache(Relay)
