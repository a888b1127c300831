"""Telling people what staff have done. No notice holds a name, which may have to come down."""

import logging
from collections.abc import Collection
from datetime import timedelta
from smtplib import SMTPException, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import User
from common.batches import batched
from common.clock import utc_now
from fairplay.models import Action, Notice
from fairplay.shapes import show_notice
from tournaments.models import Entry

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=180)
_MAIL_TRIED_FOR = timedelta(days=1)
_MAILS_PER_SWEEP = 10

_MAIL = """\
Hello {name},

{text}

The reason: {reason}

{site} has this notice too, at {url}/notices/
"""


def send(action: Action, players: Collection[int], *, by_mail: bool = True) -> None:
    """Safe to repeat. Someone who has left is told nothing."""
    accounts = User.objects.filter(pk__in=players).select_related("heir")
    people = {each for each in (user.heir or user for user in accounts) if not each.is_deleted}
    sends_mail = by_mail and settings.EMAIL_ENABLED
    with transaction.atomic():
        Notice.objects.bulk_create(
            [
                Notice(action=action, player=each, owes_mail=sends_mail and bool(each.email))
                for each in people
            ],
            ignore_conflicts=True,
        )
        refresh_flags([each.pk for each in people])


def mark_read(*, player: User, through: int) -> None:
    """Up to the notice with this id, so that none is missed which came in the meantime."""
    with transaction.atomic():
        player.notices.filter(id__lte=through).update(is_read=True)
        refresh_flags([player.pk])


def refresh_flags(players: Collection[int]) -> None:
    """Call in the transaction that changes their notices."""
    people = User.objects.filter(pk__in=players)
    # Locked first, so that the update sees whatever the last holder has committed.
    list(people.select_for_update(no_key=True).order_by("pk").values("pk"))
    people.update(has_notices=Exists(Notice.objects.filter(player=OuterRef("pk"), is_read=False)))


def tell_entrants() -> None:
    """Of what concerns a whole tournament. There may be thousands, and they get no mail."""
    for action in Action.objects.filter(owes_entrants=True).order_by("id"):
        entries = Entry.objects.filter(tournament=action.tournament_id, removed=False)
        for players in batched(entries.values_list("player", flat=True)):
            send(action, players, by_mail=False)
        Action.objects.filter(pk=action.pk).update(owes_entrants=False)


def send_mails() -> None:
    owed = Notice.objects.filter(owes_mail=True)
    for notice in owed.select_related("action", "player").order_by("id")[:_MAILS_PER_SWEEP]:
        # Claimed first, so that two workers do not both send it.
        if not owed.filter(pk=notice.pk).update(owes_mail=False) or not notice.player.email:
            continue
        try:
            _mail(notice)
        except (SMTPException, OSError) as error:
            logger.warning("Notice %s could not be mailed: %s", notice.pk, type(error).__name__)
            recent = Notice.objects.filter(created_at__gt=utc_now() - _MAIL_TRIED_FOR)
            # An address that is refused would be again, and must not hold up the others.
            if not isinstance(error, SMTPRecipientsRefused):
                recent.filter(pk=notice.pk).update(owes_mail=True)
                return


def forget_old_notices() -> None:
    old = Notice.objects.filter(created_at__lt=utc_now() - KEPT_FOR)
    for rows in batched(old.values_list("id", "player")):
        with transaction.atomic():
            Notice.objects.filter(id__in=[notice for notice, _ in rows]).delete()
            refresh_flags([player for _, player in rows])


def _mail(notice: Notice) -> None:
    shown, site = show_notice(notice), settings.SITE_NAME
    body = _MAIL.format(
        name=notice.player, text=shown.text, reason=shown.reason, site=site, url=settings.PUBLIC_URL
    )
    if settings.CONTACT:
        body += f"To ask about it: {settings.CONTACT}\n"
    send_mail(f"A notice from the staff of {site}", body, None, [notice.player.email])
