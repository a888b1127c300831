"""An action is undone by its opposite, which is logged and told like any other."""

from collections.abc import Callable
from functools import partial

from accounts.models import User
from common.errors import Invalid
from fairplay import clubs, players, reports, rulings, tournaments
from fairplay.actions import Kind
from fairplay.models import Action

Measure = Callable[..., Action | None]
"""It takes `staff` and `reason`."""

_ON_SUBJECT: dict[Action.Kind | None, Measure] = {
    Kind.SUSPEND: players.suspend,
    Kind.UNSUSPEND: players.unsuspend,
    Kind.EXCLUDE: players.exclude,
    Kind.INCLUDE: players.include,
    Kind.HIDE_TOURNAMENT: tournaments.hide,
    Kind.SHOW_TOURNAMENT: tournaments.show,
    Kind.HIDE_SEED: tournaments.hide_seed,
    Kind.SHOW_SEED: tournaments.show_seed,
    Kind.VOID: rulings.void,
    Kind.RESTORE: rulings.restore,
    Kind.UNRATE: rulings.make_unrated,
    Kind.RATE: rulings.rate_again,
    Kind.HIDE_CLUB: clubs.hide,
    Kind.SHOW_CLUB: clubs.show,
    Kind.CLOSE_REPORTS: reports.close,
}
_ON_GAME: dict[Action.Kind | None, Measure] = {
    Kind.HIDE_SEED: players.hide_seed,
    Kind.SHOW_SEED: players.show_seed,
}
_ON_ENTRY: dict[Action.Kind | None, Measure] = {
    Kind.DISQUALIFY: rulings.disqualify,
    Kind.REINSTATE: rulings.reinstate,
    Kind.UNRATE: rulings.make_unrated,
    Kind.RATE: rulings.rate_again,
}
_RENAMES: dict[Action.Kind | None, Measure] = {
    Kind.RENAME_ACCOUNT: players.set_name,
    Kind.RENAME_TOURNAMENT: tournaments.set_name,
    Kind.RENAME_CLUB: clubs.rename,
}


def undo(action: Action, *, staff: User, reason: str) -> Action:
    if _still_holds(action) and (done := _opposite(action)(staff=staff, reason=reason)):
        return done
    raise Invalid("That has been undone or changed since.")


def _still_holds(action: Action) -> bool:
    """A name may have changed by other ways: by a club's owner, or from another round's page."""
    subject = action.subject
    if action.kind in _RENAMES and not isinstance(subject, User):
        return action.may_be_undone and subject.given_name == action.new_name
    return action.may_be_undone


def _opposite(action: Action) -> Measure:
    kind, subject, old, new = action.opposite, action.subject, action.old_name, action.new_name
    if kind == Kind.REOPEN_REPORTS:
        return partial(reports.reopen, action)
    if kind == Kind.RENAME_GUEST and action.player:
        return partial(players.set_guest_name, action.player, old_name=new, name=old)
    if kind == Kind.RENAME_EVENTS and action.club:
        return partial(clubs.set_events_name, action.club, old_name=new, name=old)
    if kind in _RENAMES:
        return partial(_RENAMES[kind], subject, name=old)
    if action.game and kind in _ON_GAME:
        return partial(_ON_GAME[kind], action.game)
    if action.game:
        return partial(_ON_ENTRY[kind], action.game.entry)
    return partial(_ON_SUBJECT[kind], subject)
