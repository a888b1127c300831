"""`manage.py` with a planted bug, to show that the checker can fail: it answers, then commits."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import django

from config.cli import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from games import store

    append, writer = store.append, ThreadPoolExecutor(1)

    def commit_at(moment, records):
        time.sleep(max(moment - time.monotonic(), 0))
        append(records)

    def acknowledge_first(records):
        writer.submit(commit_at, time.monotonic() + 1, records)
        return {record.game for record in records}

    store.append = acknowledge_first
    main()
