from collections.abc import Iterable
from datetime import date, timedelta

import msgspec

_DAY = timedelta(days=1)


class Streak(msgspec.Struct):
    """Dailies entered on days in a row."""

    current: int
    longest: int


def streak(days: Iterable[date], today: date) -> Streak:
    """Today's daily can still be entered, so not having done so yet breaks nothing."""
    run = longest = 0
    last = date.min
    for day in sorted(days):
        run = run + 1 if day - last == _DAY else 1
        longest, last = max(longest, run), day
    return Streak(run if today - last <= _DAY else 0, longest)
