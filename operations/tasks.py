"""Everything that beat sends. Each sweep is safe to run twice, late, or beside itself."""

from collections.abc import Callable
from typing import TypeAlias

from celery import current_app
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command

from analysis import advice, analyses
from deals import pool
from housebots import playing
from operations import heartbeats
from players import ratings
from privacy import erasure
from tournaments import schedule, scoring

Sweep: TypeAlias = Callable[..., None]


def every(seconds: float, queue: str, *arguments: str) -> Callable[[Sweep], Sweep]:
    def send(sweep: Sweep) -> Sweep:
        call = current_app.task(sweep).s(*arguments)
        # It expires, so that a worker that comes back finds no backlog of the same sweep.
        current_app.add_periodic_task(seconds, call, queue=queue, expires=3 * seconds)
        return sweep

    return send


@every(1, "scoring")
def keep_time() -> None:
    scoring.score_due()
    schedule.open_scheduled()


@every(2, "scoring")
def update_ratings() -> None:
    ratings.update()


@every(1, "bots")
def take_turns() -> None:
    if settings.HOUSE_BOTS:
        _unless_running(playing.take_turns, seconds=10)


@every(1, "search")
def run_analyses() -> None:
    analyses.run_due()


@every(3, "search")
def tend_pool() -> None:
    if not analyses.is_any_due():
        _unless_running(pool.tend, seconds=pool.MEASURE_SECONDS)


@every(600, "search")
def clear_away() -> None:
    advice.forget_ended_games()
    erasure.clear_idle_guests()
    call_command("clearsessions")


for each in settings.CELERY_TASK_QUEUES:
    every(heartbeats.INTERVAL_SECONDS, each.name, each.name)(heartbeats.record)


def _unless_running(work: Callable[[], None], *, seconds: int) -> None:
    """Keeps slow work from taking every slot. A killed run holds up the next for `seconds`."""
    key = f"running:{work.__module__}.{work.__name__}"
    if cache.add(key, True, seconds):
        try:
            work()
        finally:
            cache.delete(key)
