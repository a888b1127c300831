"""Standings, read from the games' own rows through the index that holds them in order."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Value, When

from accounts.models import User
from accounts.names import name_key
from common.errors import Invalid
from games.models import Game
from tournaments import ranking
from tournaments.batches import ROWS_PER_COMMIT
from tournaments.models import UNRANKED, Entry, Tournament

PAGE_SIZE = 50
SCORES = range(53)

_CURSOR = re.compile(r"[0-9]{1,2}(_[0-9]{1,10}){3}")


class Standing(msgspec.Struct):
    rank: int | None
    player: str
    is_bot: bool
    game: str
    status: str
    score: int
    score_move: int
    score_ms: int
    decided_by: str | None
    """The last tie-break that it took to part this entry from another with its score."""
    disqualified: str | None
    """The public reason."""


class Page(NamedTuple):
    results: list[Standing]
    next_cursor: str | None


class _Row(NamedTuple):
    game: str
    player_id: int
    player: str
    is_bot: bool
    status: str
    score: int
    score_move: int
    score_ms: int
    rank: int | None
    removed: bool
    disqualified: str
    decided_by: str | None = None

    def standing(self, rank: int | None) -> Standing:
        return Standing(
            rank,
            self.player,
            self.is_bot,
            self.game,
            self.status,
            self.score,
            self.score_move,
            self.score_ms,
            self.decided_by,
            self.disqualified or None,
        )


_COLUMNS = (
    "id", "player", "player__username", "player__is_bot", "status",
    "score", "score_move", "score_ms", "entry__rank", "entry__removed", "entry__disqualified",
)  # fmt: skip


class Field:
    """The entries of one tournament, for one request: it remembers what it has counted.

    The few entries that have no rank are subtracted afterwards, so that counting reads the index
    alone. Entries that share a rank are listed by account, whichever entered first.
    """

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._games = Game.objects.filter(deal=tournament.id)
        self._tie_breaks = ranking.TIE_BREAKS[tournament.format]
        self._key = ranking.key_for(tournament.format)

    def page(self, *, cursor: str = "", search: str = "", size: int = PAGE_SIZE) -> Page:
        """Disqualified entries follow the last ranked one."""
        games, disqualified = self.in_order, self._disqualified
        if cursor:
            games = games.filter(self._after(*_parse(cursor)))
        if part := searchable(search):
            games = games.filter(player__in=User.objects.filter(name_key__contains=part))
            disqualified = [each for each in disqualified if part in name_key(each.player)]
        rows = self._rows(games, size + 1)
        has_more, rows = len(rows) > size, rows[:size]

        if self.tournament.is_frozen or part:
            ranks = [self._rank(row) for row in rows]
        else:
            ranks = self._consecutive_ranks(rows, from_the_top=not cursor)
        results = [row.standing(rank) for row, rank in zip(rows, ranks, strict=True)]
        if has_more:
            return Page(results, "_".join(map(str, self._place(rows[-1]))))
        return Page(results + disqualified, None)

    def top(self, count: int = PAGE_SIZE) -> list[Standing]:
        return self.page(size=count).results[:count]

    def of(self, player_id: int | None) -> Standing | None:
        rows = self._rows(self._games.filter(player=player_id), 1) if player_id else []
        if not rows or (row := rows[0]).removed:
            return None
        if row.disqualified:
            return row._replace(decided_by=None).standing(None)
        return row.standing(self._rank(row))

    def everyone(self) -> Iterator[Standing]:
        """All of them in constant memory, without `decided_by`. For when no game can change."""
        for rank, row in ranking.ranked(self._every_row(), self._key):
            yield row.standing(rank)
        yield from self._disqualified

    @cached_property
    def spread(self) -> list[int]:
        """How many ranked entries have each score, from 0 to 52."""
        if self.tournament.is_frozen and self.tournament.spread is not None:
            return list(self.tournament.spread)
        return self.count_scores()

    def count_scores(self) -> list[int]:
        counts = dict(self._games.values_list("score").annotate(count=Count("*")))
        for row in self._unranked:
            counts[row.score] = counts.get(row.score, 1) - 1
        return [counts.get(score, 0) for score in SCORES]

    @cached_property
    def in_order(self) -> QuerySet[Game]:
        """The games that have a rank, the best first."""
        ranked = self._games.exclude(player__in=[row.player_id for row in self._unranked])
        return ranked.order_by("-score", *self._tie_breaks, "player_id")

    @cached_property
    def _unranked(self) -> list[_Row]:
        entries = Entry.objects.filter(UNRANKED, tournament=self.tournament)
        games = Game.objects.filter(id__in=entries.values("game"))
        rows = [_Row(*row) for row in games.values_list(*_COLUMNS)]
        return sorted(rows, key=lambda row: (self._key(row), row.player_id))

    @property
    def _disqualified(self) -> list[Standing]:
        return [row.standing(None) for row in self._unranked if not row.removed]

    def _rows(self, games: QuerySet[Game], count: int) -> list[_Row]:
        # The page is chosen first, so that nothing is joined or looked up for the rows passed over.
        chosen = Game.objects.filter(id__in=games.values("id")[:count])
        columns = chosen.annotate(decided_by=self._decided_by).values_list(*_COLUMNS, "decided_by")
        return sorted(map(_Row._make, columns), key=lambda row: (self._key(row), row.player_id))

    def _every_row(self) -> Iterator[_Row]:
        games = self.in_order
        while rows := [_Row(*row) for row in games.values_list(*_COLUMNS)[: 4 * ROWS_PER_COMMIT]]:
            yield from rows
            games = self.in_order.filter(self._after(*self._place(rows[-1])))

    @cached_property
    def _decided_by(self) -> Case:
        first, second = self._tie_breaks
        same_score = self.in_order.filter(score=OuterRef("score"))

        def differs(rivals: QuerySet[Game], field: str) -> Any:
            # Two seeks, where "not equal" would read through every entry that is.
            lower, higher = ({f"{field}__{side}": OuterRef(field)} for side in ("lt", "gt"))
            return Exists(rivals.filter(**lower)) | Exists(rivals.filter(**higher))

        return Case(
            When(differs(same_score.filter(**{first: OuterRef(first)}), second), Value(second)),
            When(differs(same_score, first), Value(first)),
        )

    def _place(self, row: _Row) -> tuple[int, int, int, int]:
        _, first, second = self._key(row)
        return row.score, first, second, row.player_id

    def _after(self, score: int, first_value: int, second_value: int, player_id: int) -> Q:
        first, second = self._tie_breaks
        return Q(score__lte=score) & (
            Q(score__lt=score)
            | Q(**{f"{first}__gt": first_value})
            | Q(**{first: first_value, f"{second}__gt": second_value})
            | Q(**{first: first_value, second: second_value}, player__gt=player_id)
        )

    def _rank(self, row: _Row) -> int | None:
        if self.tournament.is_frozen:
            return row.rank
        (first, second), key = self._tie_breaks, self._key(row)
        ahead_on_ties = self._games.filter(
            Q(**{f"{first}__lt": key[1]}) | Q(**{f"{second}__lt": key[2]}),
            score=row.score,
            **{f"{first}__lte": key[1]},
        ).count()
        unranked = sum(each.score == row.score and self._key(each) < key for each in self._unranked)
        return 1 + sum(self.spread[row.score + 1 :]) + ahead_on_ties - unranked

    def _consecutive_ranks(self, rows: Sequence[_Row], *, from_the_top: bool) -> list[int | None]:
        ranks = [rank for rank, _ in ranking.ranked(rows, self._key)]
        if from_the_top or not rows:
            return list(ranks)
        # The first row may share its rank with the page before, so the next rank is counted too.
        first = self._rank(rows[0])
        tied = ranks.count(1)
        shift = (self._rank(rows[tied]) or 0) - ranks[tied] if tied < len(rows) else 0
        return [first if rank == 1 else rank + shift for rank in ranks]


def searchable(text: str) -> str:
    """As names are compared. No name has a NUL, and PostgreSQL refuses to look for one."""
    return name_key(text).replace("\0", "\ufffd")


def _parse(cursor: str) -> list[int]:
    if not _CURSOR.fullmatch(cursor):
        raise Invalid.at("cursor", "Use the one that `next` gave.")
    return [int(part) for part in cursor.split("_")]
