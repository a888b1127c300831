from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

ROWS_PER_COMMIT = 500
"""Short transactions: on SQLite, every move waits for them."""


def batched(items: Iterable[T], size: int = ROWS_PER_COMMIT) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def batched_by_weight(items: Iterable[tuple[T, int]], limit: int) -> Iterator[list[T]]:
    """An item that is over the limit by itself is a batch of its own."""
    batch: list[T] = []
    total = 0
    for item, weight in items:
        if batch and total + weight > limit:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += weight
    if batch:
        yield batch
