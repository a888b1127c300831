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
    revealed: bool


def sees_cards(
    deal: Secrecy, *, owner: int, viewer: int | None, has_pass: bool, now: datetime
) -> bool:
    """If not, the viewer gets the sealed view. A pass comes from finishing or waiving the deal."""
    if deal.kind == DealKind.PRACTICE:
        return True
    if deal.opens_at is None:
        return False
    if deal.kind == DealKind.RACE:
        return now >= deal.opens_at
    return deal.revealed or viewer == owner or has_pass
