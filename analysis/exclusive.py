"""Keeps a slow periodic task from piling up on a worker and taking all its slots."""

from collections.abc import Callable

from django.core.cache import cache


def unless_running(work: Callable[[], None], *, seconds: int) -> None:
    """`seconds` is how long a killed run holds up the next. Overlapping must still be safe."""
    key = f"running:{work.__module__}.{work.__name__}"
    if cache.add(key, True, seconds):
        try:
            work()
        finally:
            cache.delete(key)
