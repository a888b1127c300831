"""Shares out a worker's slots, so that no kind of work can take those of another."""

import threading
from collections.abc import Callable

from celery.worker import state
from celery.worker.request import Request
from django.conf import settings


class Lanes:
    """Holds a task back while its lane of `settings.TASK_LANES` is full in this worker.

    Nothing is locked in Redis or the database, so a worker that is killed holds up no other.
    """

    def __init__(self, start: Callable[[Request], object]) -> None:
        self._start = start
        self._lock = threading.Lock()
        self._waiting: dict[str, Request] = {}
        self._running: list[Request] = []

    def add(self, request: Request) -> bool:
        """False if the same call is waiting already, which will do for both."""
        with self._lock:
            return self._waiting.setdefault(_call_of(request), request) is request

    def holds(self, request: Request) -> bool:
        return self._waiting.get(_call_of(request)) is request

    def advance(self) -> None:
        """Start whatever has room, the oldest first."""
        with self._lock:
            self._running = [each for each in self._running if each in state.reserved_requests]
            for call, request in list(self._waiting.items()):
                lane = _lane_of(request)
                taken = sum(_lane_of(each) == lane for each in self._running)
                if taken < settings.TASK_LANES[lane]:
                    del self._waiting[call]
                    self._running.append(request)
                    self._start(request)

    def forget_waiting(self) -> None:
        with self._lock:
            self._waiting.clear()


def _call_of(request: Request) -> str:
    return f"{request.name}{request.args}"


def _lane_of(request: Request) -> str:
    """Each sweep names its own. The one other task is the reset mail."""
    return getattr(request.task, "lane", "mail")
