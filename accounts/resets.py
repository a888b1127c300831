"""A forgotten password, reset by mail.

The link is built from the configured address, never from a request's Host. Its code is in the
fragment, which browsers do not send, so it reaches no proxy's log and no Referer.
"""

from collections import defaultdict
from smtplib import SMTPException

from celery import shared_task
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db.models import Value
from django.db.models.functions import Lower
from django.http import HttpRequest
from django.utils.http import base36_to_int, int_to_base36
from kombu.exceptions import OperationalError

from accounts import limits
from accounts.changes import replace_password
from accounts.models import User
from common.errors import Forbidden, Invalid, Unavailable
from common.guards.addresses import address_of

MAX_ACCOUNTS_PER_MAILBOX = 10
LINK_PATH = "reset/password/"

_MAIL = """\
Someone asked to reset a {site} password for this address.
{links}
A link works once, within {minutes} minutes. If you did not ask, ignore this mail: nothing has changed.
"""  # noqa: E501


def request_reset(request: HttpRequest, *, email: str) -> None:
    """A worker looks the address up, so neither the answer nor its time tells if it is known."""
    if not settings.EMAIL_ENABLED:
        raise Forbidden("This site sends no mail. Ask whoever runs it to set a new password.")
    limits.RESETS_FROM_ADDRESS.spend(address_of(request))
    limits.RESETS_TO_MAILBOX.spend(email.casefold())
    try:
        # Not on `scoring`, which must never wait for a mail server. A log would show `argsrepr`.
        mail_links.apply_async((email,), queue="search", retry=False, argsrepr="(...)")  # type: ignore[call-arg]
    except OperationalError:
        raise Unavailable("Mail cannot be sent just now. Try again in a minute.") from None


@shared_task(autoretry_for=(SMTPException, OSError), retry_backoff=10, max_retries=3)
def mail_links(email: str) -> None:
    """A link for each account of that address, however its case was typed."""
    matches = User.objects.alias(lowered=Lower("email")).filter(lowered=Lower(Value(email)))
    # To each address as it is stored: a server may keep `Ivy@` and `ivy@` for different people.
    links: defaultdict[str, str] = defaultdict(str)
    for user in matches.filter(is_active=True).order_by("id")[:MAX_ACCOUNTS_PER_MAILBOX]:
        links[user.email] += f"\nTo choose a new password for {user}, open:\n{_link(user)}\n"
    for recipient, theirs in links.items():
        site, minutes = settings.SITE_NAME, settings.PASSWORD_RESET_TIMEOUT // 60
        body = _MAIL.format(site=site, links=theirs, minutes=minutes)
        send_mail(f"Reset your {site} password", body, None, [recipient])


def reset_password(*, code: str, new_password: str) -> User:
    """The new password spends the code, which is derived from the old one."""
    user = holder_of(code)
    replace_password(user=user, new_password=new_password)
    return user


def holder_of(code: str) -> User:
    number, _, token = code.partition(".")
    try:
        user = User.objects.filter(pk=base36_to_int(number), is_active=True).first()
    except ValueError:
        user = None
    if user is None or not default_token_generator.check_token(user, token):
        raise Invalid.at("code", "This link is incomplete, used or too old. Ask for a new one.")
    return user


def _link(user: User) -> str:
    code = f"{int_to_base36(user.pk)}.{default_token_generator.make_token(user)}"
    return f"{settings.PUBLIC_URL}/{LINK_PATH}#{code}"
