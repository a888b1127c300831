"""What one rated result does to its players' skills: docs/ratings.md has the method. Pure.

Stored ratings are rebuilt with this, so a change here needs a migration that has every past result
rated again. They must come out the same on any platform, so it uses only integers, decimals and
float operations whose result is defined exactly: no `math.exp`, no `**`, and no `sum` of floats.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Context
from functools import cache
from itertools import islice
from typing import NamedTuple

START = 1000.0
START_SIGMA = 250.0
LUCK = 200.0
"""The standard deviation of one day's performance around a player's skill."""
DAILY_CHANGE = 5.0
"""The standard deviation of a skill's own change in a day."""

_FREAK = 3  # No surprise counts for more than this many standard deviations.
_LOGISTIC_SCALE = 110  # It gives a standard deviation of `LUCK`.
_REACH = 25 * _LOGISTIC_SCALE  # No field is large enough to perform this far from its ratings.
_CERTAIN = 10**12
_DECIMALS = Context(prec=20)


class Skill(NamedTuple):
    mu: float = START
    sigma: float = START_SIGMA

    @property
    def rating(self) -> int:
        return round(self.mu)

    def after_days(self, days: int) -> "Skill":
        """Less certain, though never less than a newcomer's."""
        variance = self.sigma * self.sigma + days * DAILY_CHANGE * DAILY_CHANGE
        return Skill(self.mu, min(math.sqrt(variance), START_SIGMA))


def after_result(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """The new skills of two or more players, in any order. Equal ranks are a tie."""
    performances = _performances([skill.rating for skill in skills], ranks)
    surprises = [
        _softened(performances[rank] - skill.rating, skill.sigma)
        for skill, rank in zip(skills, ranks, strict=True)
    ]
    # A place among few says less than a place among many.
    weight = (len(skills) - 1) / (len(skills) + 1) / (LUCK * LUCK)
    updated = []
    for (mu, sigma), surprise in zip(skills, _balanced(surprises), strict=True):
        variance = 1 / (1 / (sigma * sigma) + weight)
        updated.append(Skill(round(mu + variance * weight * surprise, 6), math.sqrt(variance)))
    return updated


def _performances(ratings: Sequence[int], ranks: Sequence[int]) -> dict[int, float]:
    """By rank. Those who tie share what their places are worth."""
    places = _worth_of_places(ratings)
    return {
        rank: math.fsum(islice(places, sharing)) / sharing
        for rank, sharing in sorted(Counter(ranks).items(), reverse=True)
    }


def _worth_of_places(ratings: Sequence[int]) -> Iterator[float]:
    """From the last place up: the performance that could expect to finish there, in this field."""
    # However large a field is, it has only a few thousand different ratings and performances.
    field = Counter(ratings).items()
    span = range(min(ratings) - _REACH, max(ratings) + _REACH)

    @cache
    def beaten_by(performance: int) -> int:
        return sum(count * _chance(performance - rating) for rating, count in field)

    for beaten in range(_CERTAIN // 2, len(ratings) * _CERTAIN, _CERTAIN):
        above = span[bisect_left(span, beaten, key=beaten_by)]
        yield above - (beaten_by(above) - beaten) / (beaten_by(above) - beaten_by(above - 1))


@cache
def _chance(lead: int) -> int:
    """That a performance beats someone who is rated this much lower, out of `_CERTAIN`."""
    odds_against = float(_DECIMALS.exp(_DECIMALS.divide(-lead, _LOGISTIC_SCALE)))
    return round(_CERTAIN / (1 + odds_against))


def _softened(surprise: float, sigma: float) -> float:
    """So that one freak result, such as a game left after a move, cannot wreck a rating."""
    usual_squared = sigma * sigma + LUCK * LUCK
    return surprise / math.sqrt(1 + surprise * surprise / (_FREAK * _FREAK * usual_squared))


def _balanced(surprises: Sequence[float]) -> list[float]:
    """Scales the gains down to the losses, or the reverse: any excess would add up to a drift."""
    gains = math.fsum(each for each in surprises if each > 0)
    losses = -math.fsum(each for each in surprises if each < 0)
    matched = min(gains, losses)
    return [each and each * matched / (gains if each > 0 else losses) for each in surprises]
