"""What one rated result does to its players' skills, by openskill. Pure.

Stored ratings are rebuilt with this, so a change here rates every past result again.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryPart

HEAT = 24

# The window spans a heat, so that each player meets every other in it. The model averages those
# duels, which gives a result the same weight whatever the size of its field.
_MODEL = BradleyTerryPart(window_size=HEAT)
_DIGITS = 6  # Fewer than any two platforms' `exp` agree on.


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """A cautious estimate, so that one lucky day does not top the leaderboard. From 1,000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def after_result(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """The new skills of two or more players, given the best first.

    Comparing everyone with everyone is quadratic, and comparing only neighbours in rank tells
    nothing in a large field. So the field is dealt out like cards into heats that each span it.
    """
    heats = math.ceil(len(skills) / HEAT)
    updated = list(skills)
    for heat in range(heats):
        teams = [[_MODEL.rating(*skill)] for skill in skills[heat::heats]]
        rated = _MODEL.rate(teams, ranks=list(ranks[heat::heats]))
        updated[heat::heats] = [
            Skill(round(player.mu, _DIGITS), round(player.sigma, _DIGITS)) for [player] in rated
        ]
    return updated
