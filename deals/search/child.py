"""The subprocess: runs what its parent sends, until the parent goes away."""

import os
import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any


def serve(parent: "Connection[Any, Any]") -> None:
    def report(share: float) -> None:
        parent.send((False, share))

    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments, reports = parent.recv()
            options = {"progress": report} if reports else {}
            parent.send((True, function(*arguments, **options)))


if __name__ == "__main__":
    with suppress(PermissionError):  # A sandbox may forbid it.
        os.nice(int(sys.argv[1]))
    # Ctrl-C reaches the server's children too, and is no reason for a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    serve(Connection(sys.stdin.fileno()))
