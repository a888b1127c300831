"""A club's table: its members' rows of a tournament's standings, ranked among themselves."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from typing import TypeAlias

from django.db.models import QuerySet
from msgspec.structs import replace

from clubs import selectors
from clubs.models import Club
from common import prepared
from common.shapes import shaped
from games.models import Game
from tournaments import ranking
from tournaments.models import UNRANKED, Tournament
from tournaments.shapes import Standing, StandingsPage
from tournaments.standings import PAGE_SIZE, SCORES, read_cursor, unplaced_standings

BRIEF_ROWS = 5
MAX_SHOWN_TOGETHER = 5
# Finding one member's game by its key costs as much as passing over this many in the index.
_SPARSE = 25

_Place: TypeAlias = tuple[int, ...]
"""The score, the two tie-breaks and the player, or the first few of those."""


class Table:
    """As it stood when it was made."""

    def __init__(self, club: Club, tournament: Tournament, *, brief: bool = False) -> None:
        self.tournament = tournament
        self._size = BRIEF_ROWS if brief else PAGE_SIZE
        self._tie_breaks = ranking.TIE_BREAKS[tournament.format]
        unranked = tournament.entries.filter(UNRANKED).values_list("player", "removed")
        removed = dict(unranked)
        games = Game.objects.filter(deal=tournament.id, player__in=club.members.values("player"))
        if tournament.entrants > _SPARSE * club.size:  # Or SQLite would read the whole field.
            games = Game.objects.filter(id__in=games.values("id"))
        columns = *self._tie_breaks, "player_id"
        places = list(games.order_by("-score", *columns).values_list("score", *columns))
        self._ranked: list[_Place] = [each for each in places if each[3] not in removed]
        self._disqualified = [each for each in places if removed.get(each[3]) is False]

    def page(self, viewer: int | None, cursor: str = "") -> StandingsPage:
        """Its `next` is a cursor."""
        return self.pages([viewer], cursor)[viewer]

    def pages(
        self, viewers: Collection[int | None], cursor: str = ""
    ) -> dict[int | None, StandingsPage]:
        """The same page for each, with their own row. Disqualified entries follow the last."""
        start = self._span(read_cursor(cursor)).stop if cursor else 0
        shown = self._ranked[start : start + self._size]
        has_more = start + self._size < len(self._ranked)
        shown += [] if has_more else self._disqualified
        wanted = set(viewers)
        own = [each for each in (*self._ranked, *self._disqualified) if each[3] in wanted]
        rows = self._standings({*shown, *own})

        held = self.tournament
        page = shaped(
            StandingsPage,
            held,
            tournament=held.id,
            final=held.is_final,
            next_round=held.next_round or None,
            entrants=len(self._ranked) + len(self._disqualified),
            spread=[len(self._span((score,))) for score in SCORES],
            results=[rows[each[3]] for each in shown if each[3] in rows],
            next="_".join(map(str, shown[-1])) if has_more else None,
            me=None,
        )
        return {each: replace(page, me=rows[each]) if each in rows else page for each in viewers}

    def _standings(self, places: set[_Place]) -> dict[int | None, Standing]:
        found = unplaced_standings(self.tournament, [each[3] for each in places])
        return {
            place[3]: self._placed(found[place[3]], place) for place in places if place[3] in found
        }

    def _placed(self, row: Standing, place: _Place) -> Standing:
        """With the figures that it was ranked by, which a move may have overtaken since."""
        if row.disqualified:
            return row
        figures = dict(zip(("score", *self._tie_breaks), place, strict=False))
        same_score, same_first, tied = (self._span(place[:length]) for length in (1, 2, 3))
        first, second = self._tie_breaks
        decided_by = second if same_first != tied else first if same_score != tied else None
        return replace(row, rank=tied.start + 1, decided_by=decided_by, **figures)

    def _span(self, part: _Place) -> range:
        """Where in the order those are whose places begin like this."""

        def key(place: _Place) -> _Place:
            return -place[0], *place[1 : len(part)]

        sought = key(part)
        return range(
            bisect_left(self._ranked, sought, key=key), bisect_right(self._ranked, sought, key=key)
        )


def tables_of(player: int | None, daily: Tournament) -> list[tuple[Club, StandingsPage]]:
    """Those of their first few open clubs, for their own eyes."""
    clubs = _first_open_clubs(player) if player else []
    return [(club, Table(club, daily, brief=True).page(player)) for club in clubs]


@prepared.instances()
def _first_open_clubs(player: int) -> QuerySet[Club]:
    return selectors.clubs_of(player).filter(closed_at=None, bots_only=False)[:MAX_SHOWN_TOGETHER]
