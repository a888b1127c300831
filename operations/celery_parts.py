"""A worker and a scheduler that ride out a failing Redis."""

import logging
from typing import Any

from celery import beat
from celery.worker import consumer, state
from kombu import Connection

logger = logging.getLogger(__name__)

MAX_BACKLOG = 1000


class Consumer(consumer.Consumer):
    def __init__(self, *args: Any, **options: Any) -> None:
        # Workers need no word from each other, and with Redis away Celery's own heartbeat would
        # block the worker, deaf to SIGTERM, in a retry loop.
        options.update(without_gossip=True, without_heartbeat=True, without_mingle=True)
        super().__init__(*args, **options)

    def ensure_connected(self, conn: Connection) -> Connection:
        """Try every second. Celery backs off to 30, and scoring would be that late."""
        return conn.ensure_connection(
            lambda error, _: logger.warning("Redis is out of reach: %s", error),
            interval_start=1,
            interval_step=0,
            interval_max=1,
            callback=state.maybe_shutdown,
        )


class Scheduler(beat.Scheduler):
    """Keeps no file, since deadlines live in columns, and skips a sweep that it cannot send."""

    # Each sweep takes one from the pool, which replaces broken ones.
    producer = None  # type: ignore[assignment]
    _is_failing = False

    def apply_entry(self, entry: beat.ScheduleEntry, producer: Any = None) -> None:
        try:
            # With no worker, sweeps would pile up until Redis is full.
            if self._backlog(entry) < MAX_BACKLOG:
                self.apply_async(entry, advance=False)
        except Exception as error:
            if not self._is_failing:
                logger.warning("Cannot send tasks: %s", error)
            self._is_failing = True
        else:
            self._is_failing = False

    def _backlog(self, entry: beat.ScheduleEntry) -> int:
        queue = entry.options["queue"]  # type: ignore[index]
        with self.app.connection_or_acquire() as connection:
            declared = connection.default_channel.queue_declare(queue)
        return int(declared.message_count)
