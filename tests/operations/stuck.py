"""Manx, with all of its slow work never coming to an end."""

import os
import threading
from unittest.mock import patch

import django

from tests.support.programs import run_manx

WORK = [
    "analysis.analyses.run_due",
    "housebots.playing.take_turns",
    "players.ratings.update",
]


def stick(name):
    def never_end():
        print(f"Stuck in {name}", flush=True)
        threading.Event().wait()

    patch(name, never_end).start()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    for name in WORK:
        stick(name)
    run_manx()
