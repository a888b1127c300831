"""The only code that writes a tournament's events, each together with its projections."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.db import transaction

from common import bus
from common.clock import from_ms, now_ms
from games.models import Deal
from games.notices import deal_notice
from tournaments import fold
from tournaments.events import RULINGS, EventType, Terms
from tournaments.models import Entry, Event, Tournament


@transaction.atomic
def begin(
    tournament_id: str, terms: Terms, *, seed: str, seed_is_secret: bool, host_id: int | None
) -> Tournament:
    """A second tournament with this id is an `IntegrityError`."""
    deal = Deal.objects.create(
        id=tournament_id,
        kind=terms.format,
        seed=seed,
        seed_is_secret=seed_is_secret,
        opens_at=from_ms(terms.starts_ms),
        private=terms.private,
    )
    event = Event.objects.create(
        tournament_id=tournament_id,
        seq=0,
        type=EventType.CREATED,
        at_ms=now_ms(),
        player_id=host_id,
        data=msgspec.to_builtins(terms),
    )
    tournament = fold.created(event)
    tournament.deal = deal
    tournament.save(force_insert=True)
    return tournament


@contextmanager
def locked(tournament_id: str) -> Iterator[Tournament]:
    """The current row, in a transaction in which nobody else changes this tournament.

    The deal's row stays free: the move that ends a game refers to it, and must not wait.
    """
    with transaction.atomic():
        rows = Tournament.objects.select_for_update(of=["self"], no_key=True)
        yield rows.select_related("deal").get(id=tournament_id)


def append(
    tournament: Tournament, event_type: EventType, player_id: int | None = None, **data: object
) -> None:
    """`tournament` comes from `locked`."""
    # Processes' clocks may differ a little, but a log's never runs backwards.
    previous_ms = tournament.events.values_list("at_ms", flat=True).get(seq=tournament.head)
    event = Event.objects.create(
        tournament=tournament,
        seq=tournament.head + 1,
        type=event_type,
        at_ms=max(now_ms(), previous_ms),
        player_id=player_id,
        data=data,
    )
    fold.apply(tournament, event)
    tournament.save(force_update=True)
    if event_type == EventType.ENTERED:
        fold.entered(event).save(force_insert=True)
    elif event_type in RULINGS:
        entry = Entry.objects.get(tournament=tournament, player=event.player_id)
        fold.apply_ruling(entry, event)
        entry.save(force_update=True)
    bus.publish_on_commit(deal_notice(tournament.id))


def terms_of(tournament: Tournament) -> Terms:
    return msgspec.convert(tournament.events.get(seq=0).data, Terms)
