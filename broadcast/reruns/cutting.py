"""Turns games into shots, from which any moment follows with no game replayed. Pure.

As in a video, a shot on the clock is one whole picture and the changes that follow it. Rulings are
in no shot, so none is ever made twice.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice
from typing import NamedTuple

import msgspec

from broadcast.reruns.films import CLOCK, DEALS, END, Film, Moment
from broadcast.reruns.marks import ABSENT, START, Mark, Result, mark_of
from common.batches import batched
from games.state import State
from manx.game import Status

FOR_EVER = 2**62
NO_POSITION = 0

_CHANGES_IN_A_SHOT = 1000


class Change(NamedTuple):
    ms: int
    mark: Mark
    is_playing: bool


class Track(NamedTuple):
    """All that a rerun needs of one game."""

    changes: list[Change]
    last_move_ms: int
    dealt_on: Sequence[tuple[Mark, int, int]] = ()
    """For each deal that it made: its mark, and the digests of its position and of its layout."""
    is_late: bool = False
    """It joined a race in progress, at its first change."""


class Shot(msgspec.Struct, array_like=True):
    """Up to `layouts`, each list has an item for each game. A game's index is its seat."""

    marks: list[Mark]
    playing: list[bool]
    positions: list[int] = []
    layouts: list[int] = []
    times: list[int] = []
    seats: list[int] = []
    later_marks: list[Mark] = []
    later_playing: list[bool] = []

    def wind_to(self, ms: int) -> None:
        changes = zip(self.seats, self.later_marks, self.later_playing, strict=True)
        for seat, mark, is_playing in islice(changes, bisect_right(self.times, ms)):
            self.marks[seat], self.playing[seat] = mark, is_playing

    def join(self, other: "Shot") -> None:
        self.marks += other.marks
        self.playing += other.playing
        self.positions += other.positions
        self.layouts += other.layouts


class Cut(NamedTuple):
    deal: int
    from_ms: int
    until_ms: int
    shot: Shot

    def covers(self, moment: Moment) -> bool:
        return self.deal == moment.deal and self.from_ms <= moment.ms < self.until_ms


def track_of(film: Film, tournament_format: str) -> Track:
    def mark(state: State) -> Mark:
        result = Result(state.game.score, state.game.score_move, state.score_ms)
        return mark_of(result, tournament_format)

    last = film.states[-1]
    gains = [each for each in film.states[1:] if each.game.score_move == each.seq]
    changes = [Change(each.ms, mark(each), True) for each in gains]
    changes.append(Change(last.ms, mark(last), last.game.status is Status.PLAYING))
    entered_ms = min(last.origin.created_ms - last.origin.terms.starts_ms, changes[0].ms)
    if is_late := entered_ms > 0:
        changes.insert(0, Change(entered_ms, START, True))
    last_move_ms = next((each.ms for each in reversed(film.states) if each.move), 0)
    dealt_on = [(mark(each), *_digests(each)) for each in film.dealt_on]
    return Track(changes, last_move_ms, dealt_on, is_late)


def bare_track(result: Result, tournament_format: str) -> Track:
    """For a game of which only the result is known."""
    end = Change(result.score_ms, mark_of(result, tournament_format), False)
    return Track([end], result.score_ms)


def cut(tracks: Sequence[Track]) -> Iterator[Cut]:
    yield from _on_the_clock(tracks)
    for deal in (*DEALS, END):
        shot = Shot([], [], [], [])
        for changes, _, dealt_on, _ in tracks:
            goes_on = deal <= len(dealt_on)
            mark, position, layout = (
                dealt_on[deal - 1] if goes_on else (changes[-1].mark, NO_POSITION, NO_POSITION)
            )
            shot.marks.append(mark)
            shot.playing.append(goes_on)
            shot.positions.append(position)
            shot.layouts.append(layout)
        yield Cut(deal, 0, FOR_EVER, shot)


def _on_the_clock(tracks: Sequence[Track]) -> Iterator[Cut]:
    # The sort is stable, so one game's changes within a millisecond keep their order.
    changes = [(each, seat) for seat, track in enumerate(tracks) for each in track.changes]
    changes.sort(key=lambda each: each[0].ms)
    stretches = list(batched(changes, _CHANGES_IN_A_SHOT))
    limits = [0, *(stretch[0][0].ms for stretch in stretches[1:]), FOR_EVER]
    marks = [ABSENT if track.is_late else START for track in tracks]
    playing = [not track.is_late for track in tracks]
    for stretch, from_ms, until_ms in zip(stretches, limits, limits[1:], strict=False):
        shot = Shot(marks.copy(), playing.copy())
        for (ms, mark, is_playing), seat in stretch:
            marks[seat], playing[seat] = mark, is_playing
            shot.times.append(ms)
            shot.seats.append(seat)
            shot.later_marks.append(mark)
            shot.later_playing.append(is_playing)
        if from_ms < until_ms:
            yield Cut(CLOCK, from_ms, until_ms, shot)


def _digests(state: State) -> tuple[int, int]:
    """A position has its piles in any order, and a layout has them in one.

    Cards that the rules cannot tell apart count as the same.
    """
    kinds, (piles, tail, _, _) = state.game.ruleset.kinds, state.game.board
    held = b"" if tail is None else bytes([kinds[tail]])
    laid = [pile.translate(kinds) for pile in piles]
    return _digest([*sorted(laid), held]), _digest([*laid, held])


def _digest(places: Iterable[bytes]) -> int:
    return int.from_bytes(blake2b(b"\xff".join(places), digest_size=8).digest())
