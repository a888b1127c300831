"""`manage.py` with a clock that runs ahead by as many seconds as a file says."""

import os
import threading
import time
from datetime import UTC, datetime
from pathlib import Path

import time_machine

from config.cli import main

START = datetime(2031, 3, 10, 12, 20, tzinfo=UTC)


def follow(traveller, file, skipped):
    while True:
        wanted = int(file.read_text())
        if wanted != skipped:
            traveller.shift(wanted - skipped)
            skipped = wanted
        time.sleep(0.05)


if __name__ == "__main__":
    traveller = time_machine.travel(START).start()
    file = Path(os.environ["SKIPPED_SECONDS_FILE"])
    traveller.shift(skipped := int(file.read_text()))
    threading.Thread(target=follow, args=(traveller, file, skipped), daemon=True).start()
    main()
