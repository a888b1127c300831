"""Where every seed that the service draws for a tournament comes from."""

import secrets
from collections.abc import Callable


def secret_seed() -> str:
    return secrets.token_hex(32)


def unproven_seed(ruleset: str) -> str:
    return secret_seed()


_source: Callable[[str], str] = unproven_seed


def install(source: Callable[[str], str]) -> None:
    """Call from `AppConfig.ready`. Given a ruleset, `source` answers 256 unused bits in hex."""
    global _source
    _source = source


def draw(ruleset: str) -> str:
    """Call outside a transaction: the source may take a moment."""
    return _source(ruleset)
