"""The standings and the boards at one moment of a rerun."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from itertools import compress

from broadcast.reruns.cutting import Shot
from broadcast.reruns.films import CLOCK, DEALS, Moment, films_of
from broadcast.reruns.footage import Footage
from broadcast.reruns.marks import ABSENT, Ladder, result_of
from broadcast.reruns.shapes import Rerun, RerunBoard, RerunMoment
from games.frames import Frame
from games.models import Game
from manx.game import Status
from tournaments.shapes import Standing
from tournaments.standings import PAGE_SIZE

MOST_BOARDS = 12

_PODIUM = 3
_COLUMNS = (
    "id", "player", "player__username", "guest__name", "player__is_bot", "status",
    "entry__disqualified", "entry__unrated",
)  # fmt: skip


class Scene:
    """A field at one moment, under the rulings that hold now."""

    def __init__(self, footage: Footage, moment: Moment) -> None:
        self._footage = footage
        self.shot = footage.shot(moment)
        marks, playing = self.shot.marks, self.shot.playing
        self.ranked = footage.strike_unranked(Shot(marks.copy(), playing.copy()))
        self.ladder = Ladder(self.ranked.marks, footage.tournament.format)
        self._unranked = self._in_order(footage.unranked)

    def __len__(self) -> int:
        return len(self.ladder.marks) + len(self._unranked)

    def seats(self, start: int, stop: int) -> list[int]:
        """Of these rows of the standings. Disqualified entries follow the last ranked one."""
        seats, count = [], len(self.ladder.marks)
        if wanted := self.ladder.marks[start:stop]:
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
        rows = Game.objects.filter(id__in=[games[seat] for seat in seats])
        by_game = {row.id: row for row in rows.values_list(*_COLUMNS, named=True)}
        standings = {}
        for seat in seats:
            row, mark = by_game[games[seat]], marks[seat]
            has_rank = self.ranked.marks[seat] != ABSENT
            standings[seat] = Standing(
                rank=self.ladder.rank(mark) if has_rank else None,
                player=row.guest__name or row.player__username,
                is_bot=row.player__is_bot,
                game=row.id,
                status=Status.PLAYING if self.shot.playing[seat] else Status(row.status),
                **result_of(mark, self._footage.tournament.format)._asdict(),
                disqualified=row.entry__disqualified or None,
                is_guest=bool(row.guest__name),
                unrated=row.entry__unrated or None,
                decided_by=self.ladder.decided_by(mark) if has_rank else None,  # type: ignore[arg-type]
            )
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
