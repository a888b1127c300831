"""Ids. None can be guessed, except those of scheduled tournaments."""

import re
from datetime import date
from string import ascii_letters, digits

from django.utils.crypto import get_random_string

from common.clock import utc_now

MAX_ID_LENGTH = 32
_ID = re.compile(rf"[A-Za-z0-9-]{{1,{MAX_ID_LENGTH}}}")


def new_id() -> str:
    """71 random bits."""
    return get_random_string(12, ascii_letters + digits)


def is_id(text: str) -> bool:
    """Could this be an id? Other text, with a NUL for one, may not be fit for a query."""
    return _ID.fullmatch(text) is not None


def daily_id(day: date) -> str:
    return f"daily-{day:%Y-%m-%d}"


def resolve_id(tournament_id: str) -> str:
    """Wherever a tournament is named, `daily` means today's."""
    return daily_id(utc_now()) if tournament_id == "daily" else tournament_id
