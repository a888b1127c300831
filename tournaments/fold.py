"""What each event does to the projections, when it happens and in a rebuild. No queries."""

from datetime import timedelta

import msgspec

from common.clock import from_ms
from tournaments.events import RULINGS, EventType, Terms
from tournaments.models import Entry, Event, Status, Tournament


def created(event: Event) -> Tournament:
    terms = msgspec.convert(event.data, Terms)
    starts_at = from_ms(terms.starts_ms)
    ends_at = starts_at + timedelta(seconds=terms.duration)
    return Tournament(
        id=event.tournament_id,
        deal_id=event.tournament_id,
        host_id=event.player_id,
        schedule=terms.schedule,
        name=terms.name,
        format=terms.format,
        ruleset=terms.ruleset,
        undo=terms.undo,
        starts_at=starts_at,
        ends_at=ends_at,
        entry_ends_at=ends_at,
        clock=terms.clock,
        private=terms.private,
        allow_guests=terms.allow_guests,
        allow_bots=terms.allow_bots,
        series=terms.series or event.tournament_id,
        round=terms.round,
        created_at=from_ms(event.at_ms),
        head=event.seq,
    )


def apply(tournament: Tournament, event: Event) -> None:
    tournament.head = event.seq
    if event.type == EventType.ENTERED or event.type in RULINGS:
        tournament.revision += 1
    match event.type:
        case EventType.ENTERED:
            tournament.entrants += 1
        case EventType.REMOVED:
            tournament.entrants -= 1
        case EventType.ENTRY_ENDED:
            tournament.entry_ends_at = min(from_ms(event.at_ms), tournament.ends_at)
        case EventType.CANCELLED:
            tournament.outcome = Status.CANCELLED.value
        case EventType.CLOSED:
            tournament.outcome, tournament.closed_at = Status.FINAL.value, from_ms(event.at_ms)
        case EventType.CONTINUED:
            tournament.next_round = event.data["next_round"]


def entered(event: Event) -> Entry:
    assert event.player_id is not None
    return Entry(
        game_id=event.data["game"], tournament_id=event.tournament_id, player_id=event.player_id
    )


def apply_ruling(entry: Entry, event: Event) -> None:
    entry.rank = None
    match event.type:
        case EventType.REMOVED:
            entry.removed = True
        case EventType.DISQUALIFIED:
            entry.disqualified = event.data["reason"]
        case EventType.REINSTATED:
            entry.disqualified = ""
