"""Moving the time. As a program, `manage.py` with a clock that runs ahead as a file says."""

import os
import threading
import time
from datetime import UTC, datetime
from pathlib import Path

import time_machine

from common import clock

START = datetime(2031, 3, 10, 12, 20, tzinfo=UTC)


def let_time_pass():
    """From now on, what `time_machine` skips has really gone by, and so is no leap to doubt."""
    clock._clock = clock.Clock(steady_ns=lambda: time.time_ns())


def follow(traveller, file, skipped):
    while True:
        wanted = int(file.read_text())
        if wanted != skipped:
            traveller.shift(wanted - skipped)
            skipped = wanted
        time.sleep(0.05)


if __name__ == "__main__":
    from config.cli import main

    let_time_pass()
    traveller = time_machine.travel(START).start()
    file = Path(os.environ["SKIPPED_SECONDS_FILE"])
    traveller.shift(skipped := int(file.read_text()))
    threading.Thread(target=follow, args=(traveller, file, skipped), daemon=True).start()
    main()
