"""Rulings on a result, logged and told. Each returns nothing if it was so already."""

from collections.abc import Callable

from accounts.models import User
from fairplay.actions import Kind, acting, record
from fairplay.models import Action
from fairplay.selectors import hosts_of
from tournaments import rulings
from tournaments.models import Entry, Tournament


def disqualify(entry: Entry, *, staff: User, reason: str) -> Action | None:
    return _rule(Kind.DISQUALIFY, rulings.disqualify, entry, staff, reason)


def reinstate(entry: Entry, *, staff: User, reason: str) -> Action | None:
    return _rule(Kind.REINSTATE, rulings.reinstate, entry, staff, reason)


def make_unrated(result: Tournament | Entry, *, staff: User, reason: str) -> Action | None:
    return _rule(Kind.UNRATE, rulings.make_unrated, result, staff, reason)


def rate_again(result: Tournament | Entry, *, staff: User, reason: str) -> Action | None:
    return _rule(Kind.RATE, rulings.rate_again, result, staff, reason)


def void(tournament: Tournament, *, staff: User, reason: str) -> Action | None:
    return _rule(Kind.VOID, rulings.void, tournament, staff, reason)


def restore(tournament: Tournament, *, staff: User, reason: str) -> Action | None:
    return _rule(Kind.RESTORE, rulings.restore, tournament, staff, reason)


def _rule(
    kind: Action.Kind,
    ruling: Callable[..., bool],
    result: Tournament | Entry,
    staff: User,
    reason: str,
) -> Action | None:
    with acting(kind, staff, reason) as action:
        if not ruling(result, staff=staff, reason=action.reason):
            return None
        if isinstance(result, Entry):
            action.player_id, action.game_id = result.player_id, result.game_id
            action.tournament_id = result.tournament_id
            return record(action, tell=[result.player_id])
        action.tournament, action.owes_entrants = result, True
        return record(action, tell=hosts_of(result))
