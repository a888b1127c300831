"""A line that another entrant had played before.

Games are compared by the tables that they dealt on and by what their endings did, so the order of
moves, the choice of piles and padding change nothing. Honest players share whole games of natural
moves, so only choices that a panel of blind players would not make count.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from math import inf
from typing import NamedTuple

from manx.board import Board
from manx.rulesets import Ruleset
from manx.screening.records import (
    Deed,
    Leg,
    Mark,
    Record,
    Setting,
    deeds,
    layout,
    legs_of,
    standing_line,
    total,
)
from manx.screening.searches import tidiest
from manx.screening.tuning import TUNED
from manx.solver import CAREFUL, Style, View, advise, hasty
from manx.solver.disorder import Disorder
from manx.solver.search import Node, Stage

BAR: float = TUNED["copy_bar"]
MAX_SOURCES = 2000
"""A tournament's best games, which are those worth copying."""
MAX_SOURCE_MOVES = 1000
MIN_SCORE = 20
"""Below it a copy gains nothing, and beginners have too few ideas to differ."""

_PANEL = (CAREFUL, *(hasty(f"panel-{seat}") for seat in range(8)))
_SHORTLIST = 6
_TASTE = 30
"""A table that is this near to the tidiest on the panel's list may be a matter of taste."""
_MATTER_OF_TASTE, _ODD_CHOICE, _ODD_DEED, _ODD_ENDING = 1, 2, 0.5, 5
_SAME_ENDING = 0.8
_PARTINGS = 3


class Copy(NamedTuple):
    source: str
    marks: list[Mark]
    """One for each stage that the two share."""


class _Outline(NamedTuple):
    dealt_ms: dict[Hashable, int]
    """When it dealt on each table."""
    ending: Counter[Deed]
    ended_ms: int


class Sources:
    """The games that a line could have come from."""

    def __init__(self, setting: Setting, records: Iterable[Record]) -> None:
        self._ruleset = setting.ruleset
        self._outlines: dict[str, _Outline] = {}
        self._games_at: dict[Hashable, list[str]] = defaultdict(list)
        for record in records:
            outline = self._outline(legs_of(standing_line(setting, record)))
            self._outlines[record.id] = outline
            for table in outline.dealt_ms:
                self._games_at[table].append(record.id)

    def closest(self, record: Record, legs: list[Leg], at_least: float = BAR) -> Copy | None:
        """The earlier game that shares the most telling choices with it."""
        if record.score < MIN_SCORE:
            return None
        own = self._outline(legs)
        shared: dict[str, list[int]] = defaultdict(list)
        for stage, table in enumerate(own.dealt_ms):
            for game in self._games_at.get(table, ()):
                shared[game].append(stage)
        shared.pop(record.id, None)
        partings = {stages[-1] for stages in shared.values()}
        # The earliest of equals, since that is where a line that went round came from.
        in_order = sorted(shared, key=lambda game: (self._outlines[game].ended_ms, game))
        copies = [
            Copy(game, marks)
            for game in in_order
            if (marks := self._marks(legs, own, game, shared[game], partings, at_least))
        ]
        return max(copies, key=lambda copy: total(copy.marks), default=None)

    def _marks(
        self,
        legs: list[Leg],
        own: _Outline,
        game: str,
        stages: list[int],
        partings: set[int],
        at_least: float,
    ) -> list[Mark]:
        source = self._outlines[game]
        # A line that other entrants leave one by one, at different stages, is a beaten path.
        left_at = sorted(stage for stage in partings if stage < stages[-1])
        beaten = left_at[-_PARTINGS] if len(left_at) >= _PARTINGS else -1
        later = [
            (stage, legs[stage])
            for stage in stages
            if source.dealt_ms[table := _table(legs[stage])] < own.dealt_ms[table]
        ]
        ending = Counter[Deed]()
        if own.ending and stages[-1] == len(legs) - 2 and source.ended_ms < own.ended_ms:
            ending = own.ending & source.ending
            if ending.total() < _SAME_ENDING * source.ending.total():
                ending.clear()
        most = _ODD_CHOICE * sum(stage > beaten for stage, _ in later) + _ODD_ENDING * bool(ending)
        if most < at_least:
            return []
        marks = [
            leg.mark(_oddness(self._ruleset, leg.start, leg.dealt_on) if stage > beaten else 0)
            for stage, leg in later
        ]
        if ending:
            odd = ending - _natural_deeds(self._ruleset, legs[-1].start)
            marks.append(legs[-1].mark(min(_ODD_ENDING, _ODD_DEED * odd.total())))
        return marks if total(marks) >= at_least else []

    def _outline(self, legs: list[Leg]) -> _Outline:
        dealt = {_table(leg): leg.steps[-1].at_ms for leg in legs if not leg.is_ending}
        if not (legs and legs[-1].is_ending):
            return _Outline(dealt, Counter(), max(dealt.values(), default=0))
        last = legs[-1]
        return _Outline(dealt, deeds(self._ruleset, last.start, last.moves), last.steps[-1].at_ms)


def _table(leg: Leg) -> Hashable:
    return len(leg.start.stock), layout(leg.dealt_on)


@lru_cache(maxsize=1024)
def _oddness(ruleset: Ruleset, start: Board, dealt_on: Board) -> float:
    start, dealt_on = start._replace(stock=b""), dealt_on._replace(stock=b"")
    shortlist = [node.board for node in tidiest(ruleset, start, CAREFUL, _SHORTLIST)]
    if dealt_on in shortlist:
        return 0
    if any(dealt_on in _favourites(ruleset, start, style) for style in _PANEL):
        return 0
    disorder = Disorder(ruleset, CAREFUL.dealing).of
    is_near = disorder(dealt_on) <= disorder(shortlist[0]) + _TASTE
    return _MATTER_OF_TASTE if is_near else _ODD_CHOICE


def _favourites(ruleset: Ruleset, table: Board, style: Style) -> list[Board]:
    """What a player of this style would deal on, for each length of search."""
    disorder = Disorder(ruleset, style.dealing).of
    favourites, least = [], inf
    for node in Stage(ruleset, [Node(table)], style.opening, style.opening_budget):
        if (cost := disorder(node.board) + style.dealing.move * node.length) < least:
            favourites.append(node.board)
            least = cost
    return favourites


@lru_cache(maxsize=128)
def _natural_deeds(ruleset: Ruleset, table: Board) -> Counter[Deed]:
    natural = Counter[Deed]()
    for style in _PANEL:
        natural |= deeds(ruleset, table, advise(ruleset, View.of(table), style=style).moves)
    return natural
