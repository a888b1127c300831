import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.db import connection

_ADVISORY_KEY = int.from_bytes(b"manx")


@contextmanager
def schema_lock() -> Iterator[None]:
    """Held by one process at a time, and released however that process ends."""
    if connection.vendor == "postgresql":
        with closing(connection.copy()) as holder, holder.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_KEY])
            yield
    else:
        # An empty database beside ours is a file lock on every system that SQLite runs on.
        path = f"{connection.settings_dict['NAME']}.lock"
        with connection.wrap_database_errors, closing(sqlite3.connect(path, timeout=86400)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
