"""Ids that cannot be guessed."""

import re
from string import ascii_letters, digits

from django.utils.crypto import get_random_string

MAX_ID_LENGTH = 32
ID_PATTERN = rf"[A-Za-z0-9-]{{1,{MAX_ID_LENGTH}}}"

_ID = re.compile(ID_PATTERN)


def new_id() -> str:
    """71 random bits."""
    return get_random_string(12, ascii_letters + digits)


def is_id(text: str) -> bool:
    """Could this be an id? Other text, with a NUL for one, may not be fit for a query."""
    return _ID.fullmatch(text) is not None
