"""What can be measured only from inside a site: see `rig.call`."""

import json
import timeit
from collections.abc import Callable
from functools import partial
from statistics import median

import msgspec
from celery import current_app
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.visits import TURNS, Landmarks, visits


def count_queries(landmarks: str) -> list[int]:
    def count(work: Callable[[], object]) -> int:
        with CaptureQueriesContext(connection) as queries:
            work()
        return len(queries)

    client = Client(SERVER_NAME="localhost")
    return [
        count(
            partial(
                client.generic,
                each.method,
                each.path,
                json.dumps(each.body),
                "application/json",
                headers=each.headers,
            )
        )
        for each in visits(msgspec.json.decode(landmarks, type=Landmarks), TURNS - 1)
    ]


def time_tasks() -> dict[str, float]:
    """The median milliseconds of each periodic task."""
    current_app.loader.import_default_modules()
    return {
        name: 1000 * median(timeit.repeat(sweep, number=1, repeat=TURNS))
        for name, entry in sorted(current_app.conf.beat_schedule.items())
        for sweep in [partial(current_app.tasks[entry["task"]].run, *entry["args"])]
    }
