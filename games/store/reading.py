"""Reads plain columns, which fold more than twice as fast as model instances."""

from collections.abc import Collection
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import msgspec

from games import models
from games.events import Event, Terms
from games.state import Origin, State, fold, start

_COLUMNS = Event._fields


class History(NamedTuple):
    origin: Origin
    seed: str
    events: list[Event]
    """Those after the start."""

    def start(self) -> State:
        return start(self.origin, self.seed)

    def latest(self) -> State:
        return fold(self.start(), self.events)


def histories(game_ids: Collection[str]) -> dict[str, History]:
    """All that is stored of these games, in three queries. Unknown ids are left out."""
    log = models.Event.objects.filter(game__in=game_ids)
    starts = [
        (game_id, at_ms, msgspec.convert(data, Terms))
        for game_id, at_ms, data in log.filter(seq=0).values_list("game", "at_ms", "data")
    ]
    deals = {
        deal_id: (kind, seed)
        for deal_id, kind, seed in models.Deal.objects.filter(
            id__in={terms.deal for _, _, terms in starts}
        ).values_list("id", "kind", "seed")
    }
    rows = log.filter(seq__gt=0).order_by("game_id", "seq").values_list("game_id", *_COLUMNS)
    events = {
        game_id: [Event._make(row[1:]) for row in group]
        for game_id, group in groupby(rows, itemgetter(0))
    }
    return {
        game_id: History(Origin(game_id, terms, kind, at_ms), seed, events.get(game_id, []))
        for game_id, at_ms, terms in starts
        for kind, seed in [deals[terms.deal]]
    }


def events_after(game_id: str, seq: int) -> list[Event]:
    rows = models.Event.objects.filter(game=game_id, seq__gt=seq).order_by("seq")
    return [Event(*row) for row in rows.values_list(*_COLUMNS)]


def stored_heads(game_ids: Collection[str]) -> dict[str, int]:
    return dict(models.Game.objects.filter(id__in=game_ids).values_list("id", "head"))


def stored_move(game_id: str, seq: int) -> str | None:
    return models.Event.objects.filter(game=game_id, seq=seq).values_list("move", flat=True).first()
