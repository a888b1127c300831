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
