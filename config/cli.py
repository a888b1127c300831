"""`manage.py`, which is `manx` once installed."""

import gc
import os
import sys

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from operations.logs import redact


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # By default the collector runs so often that it takes a sixth of `rebuild`'s time.
    gc.set_threshold(10_000, 5, 50)
    # A move gives up the interpreter's lock dozens of times, and beside a busy thread it waits
    # this long to get it back each time. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    try:
        execute_from_command_line()
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        cause = redact(str(error)).partition("\n")[0]
        sys.exit(f"Cannot use the database: {cause}")
    except KeyboardInterrupt:
        sys.exit(130)
