"""A real Celery worker and beat, inside the web process."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from celery import beat, current_app, signals
from celery.concurrency.base import BasePool, apply_target
from celery.worker import WorkController, state
from kombu.transport import memory

from operations.celery_parts import Scheduler

_GRACE_SECONDS = 1

_sent = threading.Event()


@contextmanager
def running_celery() -> Iterator[None]:
    current_app.conf.broker_transport = f"{__name__}:Transport"
    signals.after_task_publish.connect(_wake_worker)
    current_app.loader.import_default_modules()
    _start_worker()
    scheduler = beat.Service(current_app, scheduler_cls=Scheduler)
    threading.Thread(target=scheduler.start, name="beat", daemon=True).start()
    try:
        yield
    finally:
        scheduler.stop()
        # How Celery's own signal handlers ask; the value is an exit code.
        state.should_stop = 0  # type: ignore[assignment]
        # An idle worker is not worth waiting for, and any task is safe to cut short.
        deadline = time.monotonic() + _GRACE_SECONDS
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.01)


class Transport(memory.Transport):
    """The worker sleeps until a task is sent. With kombu's own it would keep looking."""

    def drain_events(self, connection: Any, timeout: float | None = None, **kwargs: Any) -> None:
        _sent.clear()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            if not _sent.wait(timeout):
                raise


def _wake_worker(**kwargs: object) -> None:
    _sent.set()


class _Threads(BasePool):
    """A thread for each task. Celery's own pool of them would hold up the exit until all end."""

    body_can_be_buffer = True

    def on_apply(self, *args: Any, **options: Any) -> None:
        threading.Thread(target=apply_target, args=args, kwargs=options, daemon=True).start()


def _start_worker() -> None:
    ready = threading.Event()
    worker = WorkController(
        app=current_app,
        hostname="worker@manx",
        pool=_Threads,
        prefetch_multiplier=0,  # No limit: there is no other worker to leave tasks to.
        ready_callback=lambda consumer: ready.set(),
    )
    thread = threading.Thread(target=worker.start, name="worker", daemon=True)
    thread.start()
    while not ready.wait(0.1):
        if not thread.is_alive():
            raise RuntimeError("The worker did not start.")
