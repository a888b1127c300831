"""Recreates tournaments, entries, ranks, waivers' passes and revealed deals from the events."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple, cast

from django.db import transaction
from django.db.models import Exists, OuterRef
from tqdm import tqdm

from games.models import Deal, Pass
from tournaments import fold, scoring
from tournaments.batches import ROWS_PER_COMMIT, batched
from tournaments.events import RULINGS, EventType
from tournaments.models import Entry, Event, Tournament
from tournaments.standings import Field

_EVENT_COLUMNS = ("tournament_id", "seq", "type", "at_ms", "player_id", "data")
_ENTRY_COLUMNS = ("player_id", "removed", "disqualified")
_TOURNAMENT_COLUMNS = [
    field.attname
    for field in Tournament._meta.concrete_fields
    if field.name not in ("ranked_revision", "spread")
]


class _Truth(NamedTuple):
    tournament: Tournament
    entries: dict[int | None, Entry]
    waivers: set[int | None]


def rebuild(*, repair: bool) -> Iterator[str]:
    """Each difference, in words. Safe beside a running server."""
    starts = Event.objects.filter(seq=0)
    ids = list(starts.order_by("id").values_list("tournament", flat=True))
    for tournament_id in tqdm(ids, unit=" tournaments", disable=None, leave=False):
        # A suspect may only have been in mid-change, so it gets a second look under a lock.
        if any(_differences(tournament_id, repair=False)):
            with transaction.atomic():
                Tournament.objects.select_for_update(no_key=True).filter(id=tournament_id).first()
                problems = list(_differences(tournament_id, repair=repair))
            yield from (f"Tournament {tournament_id}: {problem}." for problem in problems)

    for stray in Tournament.objects.exclude(Exists(starts.filter(tournament=OuterRef("id")))):
        yield f"Tournament {stray.id}: has no events."
        if repair:
            stray.delete()


def _differences(tournament_id: str, *, repair: bool) -> Iterator[str]:
    truth = _fold(tournament_id)
    for compare in _row, _entries, _waivers, _deal, _ranks:
        yield from compare(truth, repair)


def _fold(tournament_id: str) -> _Truth:
    log = Event.objects.filter(tournament=tournament_id).order_by("seq")
    # Named tuples have all that the fold reads, and load much faster than instances.
    events = cast("Iterator[Event]", log.values_list(*_EVENT_COLUMNS, named=True).iterator())
    truth = _Truth(fold.created(next(events)), {}, set())
    for event in events:
        fold.apply(truth.tournament, event)
        if event.type == EventType.ENTERED:
            truth.entries[event.player_id] = fold.entered(event)
        elif event.type in RULINGS:
            fold.apply_ruling(truth.entries[event.player_id], event)
        elif event.type == EventType.WAIVED:
            truth.waivers.add(event.player_id)
    return truth


def _row(truth: _Truth, repair: bool) -> Iterator[str]:
    tournament = truth.tournament
    stored = Tournament.objects.filter(id=tournament.id).values(*_TOURNAMENT_COLUMNS).first()
    if stored is None:
        yield "its row is missing"
    elif wrong := [name for name, value in stored.items() if value != getattr(tournament, name)]:
        yield f"wrong {', '.join(wrong)}"
    else:
        return
    if repair:
        tournament.save(update_fields=None if stored is None else wrong)


def _entries(truth: _Truth, repair: bool) -> Iterator[str]:
    rows = Entry.objects.filter(tournament=truth.tournament.id)
    stored = {row[0]: row[1:] for row in rows.values_list("game", *_ENTRY_COLUMNS)}
    wrong = [
        entry
        for entry in truth.entries.values()
        if stored.pop(entry.game_id, None) != attrgetter(*_ENTRY_COLUMNS)(entry)
    ]
    yield from (f"the entry of game {entry.game_id} is missing or wrong" for entry in wrong)
    yield from (f"game {game_id} was never entered" for game_id in stored)
    if repair:
        for game_ids in batched([*stored, *(entry.game_id for entry in wrong)]):
            Entry.objects.filter(game__in=game_ids).delete()
        Entry.objects.bulk_create(wrong, batch_size=ROWS_PER_COMMIT)


def _waivers(truth: _Truth, repair: bool) -> Iterator[str]:
    deal_id, waived = truth.tournament.id, Pass.Reason.WAIVED
    passes = Pass.objects.filter(deal=deal_id, reason=waived)
    stored: set[int | None] = set(passes.values_list("player", flat=True))
    for player in truth.waivers - stored:
        yield f"player {player} waived, and has no pass"
        if repair:
            Pass.objects.update_or_create(
                deal_id=deal_id, player_id=player, defaults={"reason": waived}
            )
    for player in stored - truth.waivers:
        yield f"player {player} has a pass, and never waived"
        if repair:
            passes.filter(player=player).delete()


def _deal(truth: _Truth, repair: bool) -> Iterator[str]:
    is_final = truth.tournament.is_final
    if wrong := Deal.objects.filter(id=truth.tournament.id).exclude(revealed=is_final):
        yield "its deal should be revealed" if is_final else "its deal should not be revealed"
        if repair:
            wrong.update(revealed=is_final)


def _ranks(truth: _Truth, repair: bool) -> Iterator[str]:
    tournament = truth.tournament
    if not tournament.is_final:
        return
    wrong = list(scoring.wrongly_ranked(tournament))
    wrong += [
        entry
        for entry in truth.entries.values()
        if not entry.is_ranked
        and Entry.objects.filter(game=entry.game_id, rank__isnull=False).exists()
    ]
    yield from (f"game {entry.game_id} should have rank {entry.rank}" for entry in wrong)
    row = Tournament.objects.filter(id=tournament.id)
    frozen = {"ranked_revision": tournament.revision, "spread": Field(tournament).count_scores()}
    if row.values(*frozen).first() != frozen:
        yield "its frozen standings are out of date"
    if repair:
        for entries in batched(wrong):
            scoring.store_ranks(entries)
        row.update(**frozen)
