"""Lets an app schedule a task where it defines it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from celery import shared_task

if TYPE_CHECKING:
    from celery import Task

SCHEDULE: dict[str, dict[str, Any]] = {}


def every(
    seconds: float, queue: str = "scoring"
) -> Callable[[Callable[[], None]], "Task[[], None]"]:
    """A task that beat sends this often. It must be safe to run twice, late, or beside itself."""

    def schedule(function: Callable[[], None]) -> "Task[[], None]":
        name = f"{function.__module__}.{function.__name__}"
        # It expires, so that a worker that comes back finds no backlog of the same sweep.
        options = {"queue": queue, "expires": 3 * seconds}
        SCHEDULE[name] = {"task": name, "schedule": seconds, "options": options}
        task: Task[[], None] = shared_task(name=name)(function)
        return task

    return schedule
