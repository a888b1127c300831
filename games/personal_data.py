"""A person's games, for `accounts.registry`."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q

from accounts.models import User
from games import selectors, services, store
from games.api.serializers import present_event, present_games
from games.events import EventType
from games.models import Deal, Event, Game
from games.visibility import DealKind
from manx.game import Status

_GAMES_AT_ONCE = 50


def export(user: User) -> dict[str, Iterable[dict[str, Any]]]:
    return {"games": _games(user)}


def forget(user: User) -> None:
    """Practice games end and leave all lists. A tournament's game is left to its clock."""
    practice = Game.objects.filter(player=user, deal__kind=DealKind.PRACTICE)
    services.stop_games(list(practice.filter(status=Status.PLAYING).values_list("id", flat=True)))
    Deal.objects.filter(id__in=practice.values("deal")).update(private=True)
    practice.update(private=True)


def has_played(user: User) -> bool:
    return user.games.exists()


def in_use() -> Q:
    moves = Event.objects.filter(game__player=OuterRef("pk"), seq=1, type=EventType.MOVED)
    return Q(Exists(moves))


def _games(user: User) -> Iterator[dict[str, Any]]:
    """A deal that is still secret is not exported: its game comes without board and moves."""
    ids = list(user.games.order_by("created_at", "id").values_list("id", flat=True))
    for page in Paginator(ids, _GAMES_AT_ONCE):
        games = list(selectors.all_games().filter(id__in=list(page)).order_by("created_at", "id"))
        histories = store.histories([game.id for game in games])
        for game, shown in zip(games, present_games(games, viewer=None), strict=True):
            is_public = shown["frame"]["board"] is not None
            events = [present_event(event) for event in histories[game.id].events]
            yield {**shown, "events": events if is_public else None}
