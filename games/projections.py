"""Recreates games' rows, and the passes that finishing earns, from the events alone."""

from collections.abc import Collection, Iterator

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from tqdm import tqdm

from games import store
from games.models import Deal, Event, Game, Pass
from games.state import State
from games.store.rows import earned_pass, game_row
from games.visibility import DealKind
from manx.game import Status

_GAMES_AT_ONCE = 200
_COLUMNS = [field.attname for field in Game._meta.concrete_fields]


def rebuild(*, repair: bool) -> Iterator[str]:
    """Each difference, in words. Safe beside a running server."""
    starts = Event.objects.filter(seq=0)
    with tqdm(total=starts.count(), unit=" games", disable=None, leave=False) as bar:
        for game_ids in _in_chunks(starts):
            # A suspect may only have been in mid-move, so it gets a second look under a lock.
            for game_id, _, _ in list(_differences(game_ids)):
                yield from _settle(game_id, repair=repair)
            bar.update(len(game_ids))

    for game in Game.objects.exclude(Exists(starts.filter(game=OuterRef("id")))):
        yield f"Game {game.id}: has no events."
        if repair:
            game.delete()
    yield from _unearned_passes(repair=repair)


def _in_chunks(starts: QuerySet[Event]) -> Iterator[list[str]]:
    """In the log's own order: games that were played together lie together on the disk."""
    rows = starts.order_by("id").values_list("id", "game_id")
    last = 0
    while chunk := list(rows.filter(id__gt=last)[:_GAMES_AT_ONCE]):
        yield [game_id for _, game_id in chunk]
        last, _ = chunk[-1]


def _differences(game_ids: Collection[str]) -> Iterator[tuple[str, str, State | None]]:
    """The game, what is wrong with it, and its true state if its events give one."""
    states = []
    for game_id, history in store.histories(game_ids).items():
        try:
            states.append(history.latest())
        except ValueError as error:
            yield game_id, f"its events do not replay: {error}", None
    terms = [state.origin.terms for state in states]
    deals = Deal.objects.filter(id__in={each.deal for each in terms})
    private = set(deals.filter(private=True).values_list("id", flat=True))
    passes = set(
        Pass.objects.filter(
            deal__in={each.deal for each in terms}, player__in={each.player for each in terms}
        ).values_list("deal", "player")
    )
    rows = {row["id"]: row for row in Game.objects.filter(id__in=game_ids).values(*_COLUMNS)}

    for state in states:
        game = game_row(state, private=state.origin.terms.deal in private)
        if (row := rows.get(game.id)) is None:
            yield game.id, "its row is missing", state
        elif wrong := [column for column in _COLUMNS if row[column] != getattr(game, column)]:
            yield game.id, f"wrong {', '.join(wrong)}", state
        elif (game.deal_id, game.player_id) not in passes and earned_pass(state):
            yield game.id, "its player's pass is missing", state


@transaction.atomic
def _settle(game_id: str, *, repair: bool) -> list[str]:
    Game.objects.select_for_update().filter(id=game_id).first()
    lines = []
    for _, problem, state in _differences([game_id]):
        lines.append(f"Game {game_id}: {problem}.")
        if repair and state:
            game_row(state, private=Deal.objects.get(id=state.origin.terms.deal).private).save()
            if earned := earned_pass(state):
                Pass.objects.bulk_create([earned], ignore_conflicts=True)
    return lines


def _unearned_passes(*, repair: bool) -> Iterator[str]:
    finished = Game.objects.filter(
        ~Q(status=Status.PLAYING), deal=OuterRef("deal"), player=OuterRef("player")
    )
    for unearned in Pass.objects.filter(reason=Pass.Reason.FINISHED).exclude(
        Exists(finished), deal__kind=DealKind.SEALED
    ):
        yield f"Pass of player {unearned.player_id} for {unearned.deal_id}: no finished game."
        if repair:
            unearned.delete()
