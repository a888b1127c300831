"""What follows from a tournament's log. Games are rebuilt between the two parts."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

from deals.models import Deal, Pass
from journal.events import Logged, Unreadable
from journal.rebuilding import Projection, Rows
from tournaments import events, fold, scoring
from tournaments.log import LOG
from tournaments.models import Entry, Tournament
from tournaments.standings import Field

_FROZEN = ("ranked_revision", "spread")


def _tournaments(ids: Sequence[str]) -> Iterator[Rows]:
    told = list(_fold(ids))
    tournaments = [tournament for tournament, _ in told]
    yield Rows(Deal.objects.filter(id__in=ids), map(fold.deal_of, tournaments), only=Deal.COPIED)
    yield Rows(Tournament.objects.filter(id__in=ids), tournaments, leave=_FROZEN)
    waivers = [each for tournament, changes in told for each in _waivers(tournament, changes)]
    passes = Pass.objects.filter(deal__in=ids, reason=Pass.Reason.WAIVED)
    yield Rows(passes, waivers, key=("deal_id", "player_id"))


def _waivers(tournament: Tournament, changes: list[Logged[Any]]) -> list[Pass]:
    waivers: dict[int, Pass] = {}
    for _, _, event in changes:
        if isinstance(event, events.Waived):
            waivers[event.player] = fold.waived(tournament.id, event)
        elif isinstance(event, events.Adopted):
            _pass_on(waivers, event)
    return list(waivers.values())


def _pass_on(rows: dict[int, Any], event: events.Adopted) -> None:
    if row := rows.pop(event.guest, None):
        rows[event.player], row.player_id = row, event.player


def _entries(ids: Sequence[str]) -> Iterator[Rows]:
    for tournament, changes in _fold(ids):
        entries: dict[int, Entry] = {}
        for seq, _, event in changes:
            if isinstance(event, events.Entered):
                entries[event.player] = fold.entered(tournament.id, event)
            elif isinstance(event, events.Adopted):
                _pass_on(entries, event)
            elif isinstance(event, events.EntryChange) and event.player:
                if event.player not in entries:
                    raise Unreadable(tournament.id, f"event {seq} does not replay")
                fold.apply_to_entry(entries[event.player], event)
        stored = Entry.objects.filter(tournament=tournament.id)
        yield Rows(stored, entries.values(), key=("game_id", "player_id"), leave=["rank"])
        if tournament.is_final:
            unranked = [entry for entry in entries.values() if not entry.is_ranked]
            ranked = [
                Entry(game_id=game, tournament_id=tournament.id, player_id=player, rank=rank)
                for game, player, rank in scoring.wrongly_ranked(tournament)
            ]
            yield Rows(stored, ranked + unranked, only=["rank"])
            tournament.ranked_revision = tournament.revision
            tournament.spread = Field(tournament).count_scores()
            yield Rows(_row(tournament.id), [tournament], only=_FROZEN)


def _fold(ids: Sequence[str]) -> Iterator[tuple[Tournament, list[Logged[Any]]]]:
    for tournament_id, ([(_, at_ms, terms), *changes], _) in LOG.read(ids).items():
        tournament = fold.created(tournament_id, at_ms, terms)
        for logged in changes:
            fold.apply(tournament, logged)
        yield tournament, changes


def _row(tournament_id: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(id=tournament_id)


def _strays() -> Iterator[Rows]:
    yield Rows(Tournament.objects.filter(events=None))
    yield Rows(Pass.objects.filter(reason=Pass.Reason.WAIVED, deal__tournament=None))


TOURNAMENTS = Projection[str]("Tournament", lambda: LOG, _tournaments, _row, _strays, at_once=10)
ENTRIES = Projection[str]("Tournament", lambda: LOG, _entries, _row, at_once=10)
