"""Short codes that let people in, and the limits on guessing them. docs/clubs.md has the sums."""

import unicodedata
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from typing import TypeVar

from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac

from common.errors import NotFound
from common.guards.addresses import Asker
from common.guards.rates import RateLimit

T = TypeVar("T")

ALPHABET = "23456789CFHJKMQRTWXY"
"""No two look alike, few sound alike, and without vowels they spell nothing."""
# Their lengths keep the two kinds apart. A room's lasts for an evening, and a club's for years.
ROOM_LENGTH = 8
CLUB_LENGTH = 10

MISSES_BY_ACCOUNT = RateLimit("20 wrong codes, then one a minute", per_second=1 / 60, burst=20)
MISSES_AT_ADDRESS = RateLimit(
    "250 wrong codes from one address, then 6 a minute", per_second=6 / 60, burst=250
)
MISSES_ANYWHERE = RateLimit(
    "one wrong code a second for the whole site. Links and QR codes still work",
    per_second=1,
    burst=2000,
)

# What is misread or misheard, and the Cyrillic twins of our letters.
_MEANT = str.maketrans("ZSGBNO0VСНКМТХУ", "2568MQQYCHKMTXY")  # noqa: RUF001
_MAX_TYPED = 200


def new_code(length: int) -> str:
    return get_random_string(length, ALPHABET)


def spelled(code: str) -> str:
    """In two halves, for people."""
    half = len(code) // 2
    return f"{code[:half]}-{code[half:]}"


def read(typed: str) -> str:
    """The code that was meant, whatever its case, spacing and dashes. A pasted link will do."""
    text = unicodedata.normalize("NFKC", typed[:_MAX_TYPED]).upper()
    text = text.rpartition("/JOIN/")[2].partition("?")[0]
    return "".join(filter(str.isalnum, text)).translate(_MEANT)


def key_of(code: str) -> str:
    """Proof that the site gave this code out. A link has it, so that no limit can stop a link."""
    return salted_hmac(__name__, code, algorithm="sha256").hexdigest()[:16]


def look_up(typed: str, find: Callable[[str], T | None], *, asker: Asker, key: str = "") -> T:
    """What `find` has for the code. Past a limit the right one is refused too, or it would tell."""
    code = read(typed)
    with ExitStack() as refunds:
        if not constant_time_compare(key, key_of(code)):
            for limit, who in _limits_on(asker):
                limit.spend(who)
                refunds.callback(limit.refund, who)
        if code and set(code) <= set(ALPHABET) and (found := find(code)) is not None:
            return found
        refunds.pop_all()
    why = "That code opens nothing. Check it, or ask whether it has been changed."
    raise NotFound(why, fields={"code": why})


def _limits_on(asker: Asker) -> list[tuple[RateLimit, Hashable]]:
    shared: list[tuple[RateLimit, Hashable]]
    shared = [(MISSES_AT_ADDRESS, asker.address), (MISSES_ANYWHERE, "site")]
    return [(MISSES_BY_ACCOUNT, asker.player), *shared] if asker.player else shared
