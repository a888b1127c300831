"""libpq has no time limit for an answer, and a frozen server's kernel still answers keepalives."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from psycopg.errors import ConnectionTimeout

SECONDS = 3


@contextmanager
def answered_in_time(connection: psycopg.Connection) -> Iterator[None]:
    """Raises `ConnectionTimeout` if the block takes too long. The connection is then broken."""
    is_late = False

    def hang_up() -> None:
        nonlocal is_late
        is_late = True
        with suppress(OSError):
            line.shutdown(socket.SHUT_RDWR)

    # A copy, since libpq may close its own, whose number would then go to another socket.
    with socket.socket(fileno=os.dup(connection.fileno())) as line:
        (timer := threading.Timer(SECONDS, hang_up)).start()
        try:
            yield
        finally:
            timer.cancel()
            if is_late:
                raise ConnectionTimeout(f"It gave no answer in {SECONDS} seconds.")
