"""Real Celery workers and beat, inside the web process."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from celery import beat, current_app
from celery.worker import WorkController, state


@contextmanager
def running_celery() -> Iterator[None]:
    """One worker for each queue, so that a long task in one cannot delay another."""
    current_app.loader.import_default_modules()
    with ExitStack() as stack:
        for queue in current_app.conf.task_queues:
            stack.enter_context(_worker(queue.name))
        scheduler = beat.Service(current_app, max_interval=1, scheduler_cls=beat.Scheduler)
        threading.Thread(target=scheduler.start, name="beat", daemon=True).start()
        stack.callback(scheduler.stop)
        yield


@contextmanager
def _worker(queue: str) -> Iterator[None]:
    ready = threading.Event()
    worker = WorkController(
        app=current_app,
        hostname=f"{queue}@manx",
        queues=[queue],
        pool="solo",
        ready_callback=lambda consumer: ready.set(),
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    thread = threading.Thread(target=worker.start, name=f"worker-{queue}", daemon=True)
    thread.start()
    # Workers share the app's choice of queues, so the next may not start before this one has.
    ready.wait()
    try:
        yield
    finally:
        # How Celery's own signal handlers ask; the value is an exit code.
        state.should_stop = 0  # type: ignore[assignment]
        thread.join(timeout=3)
