"""Reading much of the database as it is at one moment, while play goes on."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, TypeVar

import msgspec
from django.db import connection, transaction

from common.batches import batched

T = TypeVar("T")


@contextmanager
def snapshot() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            # Not `atomic`, which here takes the write lock.
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def set_aside(items: Iterable[T], shape: type[T]) -> Iterator[T]:
    """Takes them all now, to a file, so that a slow reader holds no snapshot and no memory."""
    file = TemporaryFile()  # noqa: SIM115  `_read` closes it.
    file.writelines(map(msgspec.json.Encoder().encode_lines, batched(items)))
    return _read(file, shape)


def _read(file: IO[bytes], shape: type[T]) -> Iterator[T]:
    with file:
        file.seek(0)
        yield from map(msgspec.json.Decoder(shape).decode, file)
