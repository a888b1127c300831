"""Where every seed that the service draws for a tournament comes from."""

import secrets
from collections.abc import Callable


def random_seed(ruleset: str) -> str:
    return secrets.token_hex(32)


_source: Callable[[str], str] = random_seed


def install(source: Callable[[str], str]) -> None:
    """Call from `AppConfig.ready`. Given a ruleset, `source` answers 256 unused bits in hex."""
    global _source
    _source = source


def draw(ruleset: str) -> str:
    """Call outside a transaction: the source may take a moment."""
    return _source(ruleset)
