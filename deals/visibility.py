"""Who sees a game's cards. Every page, endpoint and socket asks here."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple


class DealKind(StrEnum):
    PRACTICE = "practice"
    SEALED = "sealed"
    RACE = "race"


class Secrecy(NamedTuple):
    """What matters about a deal."""

    kind: str
    opens_at: datetime | None
    """None while it waits for its host, and for good once it is cancelled."""
    revealed: bool

    def has_opened(self, now: datetime) -> bool:
        return self.opens_at is not None and (self.revealed or now >= self.opens_at)


def sees_cards(
    deal: Secrecy, *, owner: int, viewer: int | None, has_pass: bool, now: datetime
) -> bool:
    """If not, the viewer gets the sealed view. A pass comes from finishing or waiving the deal."""
    if deal.kind == DealKind.PRACTICE:
        return True
    if not deal.has_opened(now):
        return False
    return deal.kind == DealKind.RACE or deal.revealed or viewer == owner or has_pass
