"""Deletes accounts. One that a log refers to stays as an empty shell, so results stay whole."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Exists, OuterRef, ProtectedError, QuerySet
from django.http import HttpRequest

from accounts import changes, names, selectors
from accounts.credentials import announce_revocation
from accounts.models import User
from common.clock import utc_now
from common.errors import NotOpen
from deals.visibility import DealKind
from games.events import Cause, Moved
from games.models import Event as GameEvent
from games.services import end_games, set_privacy
from tournaments.models import Event, Status, Tournament
from tournaments.services import cancel

GUEST_PATIENCE = timedelta(days=7)
_GUESTS_PER_SWEEP = 1000


def delete_own_account(request: HttpRequest, *, user: User, password: str) -> None:
    if not user.is_guest:
        changes.confirm_password(request, user=user, password=password)
    erase(user=user)


@transaction.atomic
def erase(*, user: User) -> None:
    # Nobody should wait for a tournament whose host has gone.
    for tournament in Tournament.objects.with_status(Status.UPCOMING).filter(host=user):
        with suppress(NotOpen):  # It has just started.
            cancel(tournament=tournament, host=user)
    # A tournament's game is left to its clock.
    practice = user.games.filter(deal__kind=DealKind.PRACTICE)
    end_games(practice, Cause.DELETED)
    set_privacy(practice, private=True)

    selectors.tokens_of(user).delete()
    user.set_username(names.deleted_name())
    user.set_unusable_password()
    user.email, user.last_login = "", None
    user.is_active = user.is_staff = user.is_superuser = False
    user.save()
    LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=user.pk
    ).update(object_repr=user.username)
    announce_revocation(user.pk)
    with suppress(ProtectedError):
        User.objects.filter(pk=user.pk).delete()


def clear_idle_guests() -> None:
    """Those that never moved. Each is looked at again under a lock, as it may just have."""
    for guest_id in list(_idle_guests().values_list("id", flat=True)[:_GUESTS_PER_SWEEP]):
        with transaction.atomic():
            if guest := _idle_guests().select_for_update().filter(id=guest_id).first():
                erase(user=guest)


def _idle_guests() -> QuerySet[User]:
    """They have made no move, and have no part in a tournament that is unfinished."""
    cutoff = utc_now() - GUEST_PATIENCE
    guests = User.objects.filter(is_guest=True, is_active=True, joined_at__lt=cutoff)
    moves = GameEvent.objects.filter(game__player=OuterRef("pk"), seq=1, type=Moved.type)
    parts = Event.objects.filter(tournament__in=Tournament.objects.unfinished()).exclude(
        player=None
    )
    return guests.exclude(Exists(moves)).exclude(id__in=parts.values("player"))
