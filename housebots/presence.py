"""Whether anybody has the site open, on any process."""

from contextlib import suppress

from django.core.cache import cache
from redis import RedisError

_KEY = "presence"
_LINGER_SECONDS = 20


def mark_presence() -> None:
    with suppress(RedisError):
        cache.set(_KEY, True, _LINGER_SECONDS)


def anyone_here() -> bool:
    with suppress(RedisError):
        return bool(cache.get(_KEY))
    return False
