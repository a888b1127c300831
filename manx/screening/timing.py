"""A pace that no hand can keep."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from manx.board import deals_made
from manx.moves import Shift
from manx.screening.records import Record, Setting, Step

STRETCH = 25
"""In shifts. Deals and undos take no aim, and a key that is held down repeats them."""
FASTEST_MS = 350
"""For a shift, on average over a whole stretch. It is a judgement: no hand was timed."""
_DEALS_IN_AN_OUTAGE = 6
"""A deal shows its cards only once the server has it. So even one is more than the table allows."""


class Sprint(NamedTuple):
    first: int
    last: int
    """The `seq` of its first and last moves."""
    took_ms: int
    pause_ms: int
    """The longest wait before it. If that was an outage, its moves may have been made then."""

    @property
    def pace_ms(self) -> float:
        return (self.took_ms + self.pause_ms) / STRETCH


def fastest(setting: Setting, record: Record, line: list[Step]) -> Sprint | None:
    """None if the game is too short to have a pace."""
    times = [record.started_ms, *(step.at_ms for step in line)]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    stages = [deals_made(len(step.before.stock)) for step in line]
    longest_before = {
        stage: _longest_gaps(
            gaps, stages, 0 if setting.stock_is_open else stage - _DEALS_IN_AN_OUTAGE
        )
        for stage in set(stages)
    }
    shifts = [at for at, step in enumerate(line) if isinstance(step.move, Shift)]
    sprints = (
        Sprint(line[a].seq, line[z].seq, times[z + 1] - times[a], longest_before[stages[a]][a])
        for a, z in zip(shifts, shifts[STRETCH - 1 :], strict=False)
    )
    return min(sprints, key=lambda sprint: sprint.pace_ms, default=None)


def _longest_gaps(gaps: list[int], stages: list[int], since: int) -> list[int]:
    """For each step, the longest gap before its own, from the stage `since` on."""
    counted = (gap if stage >= since else 0 for gap, stage in zip(gaps, stages, strict=True))
    return list(accumulate(counted, max, initial=0))
