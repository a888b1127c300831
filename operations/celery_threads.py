"""Real Celery workers and beat, inside the web process."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from celery import beat, current_app
from celery.worker import WorkController, state

from operations.celery_parts import Scheduler

_GRACE_SECONDS = 1


@contextmanager
def running_celery() -> Iterator[None]:
    """One worker for each queue, so that a long task in one cannot delay another."""
    current_app.loader.import_default_modules()
    for queue in current_app.conf.task_queues:
        _start_worker(queue.name)
    scheduler = beat.Service(current_app, max_interval=1, scheduler_cls=Scheduler)
    threading.Thread(target=scheduler.start, name="beat", daemon=True).start()
    try:
        yield
    finally:
        scheduler.stop()
        # How Celery's own signal handlers ask; the value is an exit code.
        state.should_stop = 0  # type: ignore[assignment]
        # Idle workers are not worth waiting for, and any task is safe to cut short.
        deadline = time.monotonic() + _GRACE_SECONDS
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.01)


def _start_worker(queue: str) -> None:
    ready = threading.Event()
    worker = WorkController(
        app=current_app,
        hostname=f"{queue}@manx",
        queues=[queue],
        pool="solo",
        concurrency=1,
        ready_callback=lambda consumer: ready.set(),
    )
    thread = threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True)
    thread.start()
    # Workers share the app's choice of queues, so the next may not start before this one has.
    while not ready.wait(0.1):
        if not thread.is_alive():
            raise RuntimeError(f"The worker for {queue} did not start.")
