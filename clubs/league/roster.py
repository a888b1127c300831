"""Who was in a club when, from its log."""

import math
from collections import defaultdict
from datetime import datetime

from django.db.models import QuerySet

from accounts.models import User
from clubs import events
from clubs.log import LOG
from clubs.models import Club, Event
from common.clock import to_ms


class Roster:
    def __init__(self, club: Club) -> None:
        joinings = Event.objects.filter(club=club, type=events.Joined.type)
        self.everyone: QuerySet[Event, object] = joinings.values("player")
        self._stays: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for _, at_ms, event in LOG.select(club.id, type__in=[events.Joined.type, events.Left.type]):
            stays = self._stays[event.player]
            if isinstance(event, events.Joined):
                stays.append((at_ms, math.inf))
            else:
                stays[-1] = stays[-1][0], at_ms

    def between(self, start: datetime, end: datetime) -> set[int]:
        """Those who were members just before `start`, or at any time from then until `end`."""
        start_ms, end_ms = to_ms(start), to_ms(end)
        return {
            player
            for player, stays in self._stays.items()
            if any(joined < end_ms and left >= start_ms for joined, left in stays)
        }

    def with_heirs(self, players: set[int]) -> set[int]:
        """A guest's results pass to the account that they sign in to, however much later."""
        adopted = User.objects.filter(id__in=self.everyone, heir__isnull=False)
        heirs = adopted.values_list("id", "heir")
        return players | {heir for guest, heir in heirs if heir and guest in players}
