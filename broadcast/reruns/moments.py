"""The standings and the boards at one moment of a rerun."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from itertools import compress

from msgspec.structs import replace

from broadcast.reruns.cutting import Shot
from broadcast.reruns.films import CLOCK, DEALS, Moment, films_of
from broadcast.reruns.footage import Footage
from broadcast.reruns.marks import ABSENT, ladder_of, result_of
from broadcast.reruns.shapes import Rerun, RerunBoard, RerunMoment
from games.frames import Frame
from games.models import Game
from manx.game import Status
from tournaments.entrants import rows_of
from tournaments.shapes import Standing
from tournaments.standings import PAGE_SIZE

MOST_BOARDS = 12

_PODIUM = 3


class Scene:
    """A field at one moment, under the rulings that hold now."""

    def __init__(self, footage: Footage, moment: Moment) -> None:
        self._footage = footage
        self.shot = footage.shot(moment)
        marks, playing = self.shot.marks, self.shot.playing
        self.ranked = footage.strike_unranked(Shot(marks.copy(), playing.copy()))
        self.ladder = ladder_of(self.ranked.marks, footage.tournament.format)
        self._unranked = self._in_order(filter(self.has_entered, footage.unranked))

    def __len__(self) -> int:
        return len(self.ladder.entries) + len(self._unranked)

    def has_entered(self, seat: int) -> bool:
        return self.shot.marks[seat] != ABSENT

    def seats(self, start: int, stop: int) -> list[int]:
        """Of these rows of the standings. Disqualified entries follow the last ranked one."""
        seats, count = [], len(self.ladder.entries)
        if wanted := self.ladder.entries[start:stop]:
            best, worst = wanted[0], wanted[-1]
            near = (seat for seat, mark in enumerate(self.ranked.marks) if best <= mark <= worst)
            tied_before = start - (self.ladder.rank(best) - 1)
            seats = self._in_order(near)[tied_before : tied_before + len(wanted)]
        return seats + self._unranked[max(start - count, 0) : max(stop - count, 0)]

    def wall(self, leaders: list[int]) -> list[int]:
        """As on a live wall, ended games below the podium give way to the best still in play."""
        marks, playing = self.ranked.marks, self.ranked.playing
        in_play = nsmallest(len(leaders), compress(range(len(marks)), playing), marks.__getitem__)
        chosen = [*dict.fromkeys(leaders[:_PODIUM] + in_play + leaders)][: len(leaders)]
        return sorted(chosen, key=lambda seat: (marks[seat], seat))

    def standings(self, seats: Sequence[int]) -> dict[int, Standing]:
        """By seat, in this order."""
        games, marks = self._footage.games, self.shot.marks
        kind, standings = self._footage.tournament.format, {}
        rows = rows_of(Game.objects.filter(id__in=[games[seat] for seat in seats]))
        by_game = {row.game: row for row in rows}
        for seat in seats:
            row, mark = by_game[games[seat]], marks[seat]
            then = replace(
                row,
                status=Status.PLAYING if self.shot.playing[seat] else row.status,
                decided_by=self.ladder.decided_by(mark, kind),
                **result_of(mark, kind)._asdict(),
            )
            has_rank = self.ranked.marks[seat] != ABSENT
            standings[seat] = then.standing(self.ladder.rank(mark) if has_rank else None)
        return standings

    def _in_order(self, seats: Iterable[int]) -> list[int]:
        return sorted(seats, key=self.shot.marks.__getitem__)


def show_rerun(footage: Footage) -> Rerun:
    if footage.progress < 1:
        return Rerun(footage.tournament.id, "preparing", round(footage.progress, 2), None)
    return Rerun(footage.tournament.id, "ready", 1, footage.length_ms)


def show_moment(
    footage: Footage, moment: Moment, *, game: str = "", page: int = 1, size: int = PAGE_SIZE
) -> RerunMoment:
    """Its `next` is the caller's to fill in."""
    followed, scene = footage.followed(game), Scene(footage, moment)
    if followed is not None and not scene.has_entered(followed):
        followed = None
    seats = scene.seats((page - 1) * size, page * size)
    shown = seats[:MOST_BOARDS]
    if page == 1 and moment.deal == CLOCK:
        shown = scene.wall(shown)
    if followed is not None and followed not in shown:
        shown.insert(0, followed)
    standings = scene.standings(seats + shown)
    on_boards = [standings[seat] for seat in shown]
    films = films_of([each.game for each in on_boards])
    return RerunMoment(
        results=[standings[seat] for seat in seats],
        next=None,
        ms=moment.ms if moment.deal == CLOCK else None,
        deal=moment.deal if moment.deal in DEALS else None,
        rows=len(scene),
        playing=sum(scene.ranked.playing),
        spread=scene.ladder.spread(),
        followed=None if followed is None else standings[followed],
        boards=[
            RerunBoard(each, Frame.of(films[each.game].at(moment)))
            for each in on_boards
            if each.game in films
        ],
    )
