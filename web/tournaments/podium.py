"""Who stands on the first three places."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from tournaments.shapes import Standing
from tournaments.standings import Field

_PLACES = 3
_MOST_NAMED = 4


class Step(NamedTuple):
    result: Standing
    """What all on this step have in common: the rank, the score and the tie-breaks."""
    size: int
    named: list[Standing]
    """All of them, or none: no equal has a better claim to be shown than another."""


def podium(field: Field, leaders: Sequence[Standing]) -> list[Step]:
    """One step for each rank. `leaders` is the first page of the field's standings."""
    placed = [each for each in leaders if each.rank and each.rank <= _PLACES]
    return [_step(field, list(equals)) for _, equals in groupby(placed, lambda each: each.rank)]


def _step(field: Field, equals: list[Standing]) -> Step:
    first = equals[0]
    if len(equals) <= _MOST_NAMED:
        return Step(first, len(equals), equals)
    # They may run on beyond the page.
    alike = field.in_order.filter(
        score=first.score, score_move=first.score_move, score_ms=first.score_ms
    )
    return Step(first, alike.count(), [])
