"""Games as their log tells them."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet
from msgspec.structs import replace

from common import prepared
from deals.models import Deal
from deals.visibility import DealKind
from games import models
from games.events import (
    STORED,
    Adopted,
    Challenged,
    Explained,
    Held,
    Hinted,
    Moved,
    Note,
    PrivacySet,
    Released,
    Step,
    TimedOut,
)
from games.state import Origin, State, fold, replay, start
from journal.events import Logged, Unreadable
from journal.log import Log, Stream

LOG = Log[Any](models.Event, stream="game", column="move", types=STORED)


class History(NamedTuple):
    origin: Origin
    seed: str
    private: bool
    events: list[Logged[Step]]
    """Those after the start."""
    notes: list[Note]

    @property
    def hinted(self) -> bool:
        return bool(self.origin.terms.opening) or any(type(each) is Hinted for each in self.notes)

    @property
    def against(self) -> Challenged | None:
        return next((each for each in self.notes if type(each) is Challenged), None)

    @property
    def moves(self) -> list[str]:
        return [event.move for _, _, event in self.events if isinstance(event, Moved)]

    def states(self) -> Iterator[State]:
        return replay(start(self.origin, self.seed), self.events)

    def state(self, seq: int | None = None) -> State:
        """By default the latest."""
        return fold(start(self.origin, self.seed), self.events[:seq])


def history_of(game_id: str) -> History:
    return histories([game_id])[game_id]


def histories(game_ids: Collection[str]) -> dict[str, History]:
    """In two queries. Unknown ids are left out."""
    streams = LOG.read(game_ids)
    deals = _deals({events[0].event.deal for events, _ in streams.values()})
    by_id = {row[0]: row[1:] for row in deals}
    return {game_id: _history(game_id, stream, by_id) for game_id, stream in streams.items()}


@prepared.rows
def _deals(ids: set[str]) -> QuerySet[Deal, tuple[str, str, str, bool]]:
    return Deal.objects.filter(id__in=ids).values_list("id", "seed", "kind", "private")


def caught_up(state: State) -> State:
    """With the events that others have stored since."""
    return fold(state, LOG.select(state.origin.id, seq__gt=state.seq))


def _history(game_id: str, stream: Stream[Any], deals: dict[str, tuple[str, str, bool]]) -> History:
    [(_, created_ms, terms), *events], notes = stream
    if terms.deal not in deals:
        raise Unreadable(game_id, "its deal is missing")
    seed, kind, private = deals[terms.deal]
    if terms.deal == game_id:  # Its own deal's row is a copy of what this log says.
        kind, private = DealKind.PRACTICE.value, False
    is_held = False
    for note in notes:
        if type(note) is PrivacySet:
            private = note.private
        elif type(note) is Adopted:
            terms = replace(terms, player=note.player)
        elif type(note) is Held:
            is_held = True
        elif type(note) is Released:
            is_held = False
            terms = replace(terms, starts_ms=note.starts_ms, deadline_ms=note.deadline_ms)
        elif type(note) is Explained and events and type(events[-1].event) is TimedOut:
            events[-1] = events[-1]._replace(event=TimedOut(note.cause))
        elif type(note) not in (Hinted, Challenged):
            raise Unreadable(game_id, f"the note {note.type!r} does not fit")
    return History(Origin(game_id, terms, kind, created_ms, is_held), seed, private, events, notes)
