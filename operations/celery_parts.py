"""A worker and a scheduler that ride out a failing Redis, slow work and a clock that leaps."""

import logging
from collections.abc import Callable
from time import monotonic
from typing import Any

from celery import beat
from celery.worker import consumer, state
from celery.worker.request import Request
from kombu import Connection
from kombu.common import QoS

from operations import lull
from operations.celery_lanes import Lanes

logger = logging.getLogger(__name__)

MAX_BACKLOG = 100


class Consumer(consumer.Consumer):
    qos: QoS

    def __init__(self, start: Callable[[Request], object], **options: Any) -> None:
        # Workers need no word from each other, and with Redis away Celery's own heartbeat would
        # block the worker, deaf to SIGTERM, in a retry loop.
        options.update(without_gossip=True, without_heartbeat=True, without_mingle=True)
        super().__init__(self._receive, **options)
        self._start = start
        self._lanes = Lanes(self._release)

    def _receive(self, request: Request) -> None:
        if self._lanes.add(request):
            # While it waits, it must not count against what the worker may fetch.
            self.qos.increment_eventually()
            self._advance_for(request)
        else:
            request.acknowledge()
            state.task_ready(request)

    def _advance_for(self, request: Request) -> None:
        self._lanes.advance()
        if self._lanes.holds(request):
            self.timer.call_after(0.1, self._advance_for, (request,))

    def _release(self, request: Request) -> None:
        self.qos.decrement_eventually()
        self._start(request)

    def on_close(self) -> None:
        self._lanes.forget_waiting()
        super().on_close()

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

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._lull = lull.Lull()
        self._is_failing = False
        self._started = monotonic()
        self._sent: dict[str | None, float] = {}

    def tick(self, *args: Any, **options: Any) -> float:
        """Celery's own goes by the system's clock, and stops for as long as that is set back."""
        is_lull = self._lull.is_on()
        for entry in self.schedule.values():
            if self._wait_for(entry, is_lull) <= 0:
                self._sent[entry.name] = monotonic()
                self.apply_entry(entry)
        waits = (self._wait_for(entry, is_lull) for entry in self.schedule.values())
        return min(self._lull.next_look - monotonic(), *waits)

    def _wait_for(self, entry: beat.ScheduleEntry, is_lull: bool) -> float:
        interval: float = entry.schedule.seconds  # type: ignore[union-attr]
        if is_lull and getattr(self.app.tasks[str(entry.task)], "rests", False):
            interval = max(interval, lull.SWEEP_SECONDS)
        return self._sent.get(entry.name, self._started) + interval - monotonic()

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
