"""A forgotten password, reset by mail.

The link is built from the configured address, never from a request's Host. Its code is in the
fragment, which browsers do not send, so it reaches no proxy's log and no Referer.
"""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.db.models import Value
from django.db.models.functions import Lower
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import base36_to_int, int_to_base36

from accounts.changes import replace_password
from accounts.models import User
from common.errors import Forbidden, Invalid

MAX_ACCOUNTS_PER_MAIL = 10


def require_mail() -> None:
    if not settings.EMAIL_ENABLED:
        raise Forbidden("This site sends no mail. Ask whoever runs it to set a new password.")


def mail_links(*, email: str) -> None:
    """One mail, with a link for each account of that address."""
    matches = User.objects.alias(lowered=Lower("email")).filter(lowered=Lower(Value(email)))
    users = list(matches.filter(is_active=True).order_by("id")[:MAX_ACCOUNTS_PER_MAIL])
    if not users:
        return
    # To the address as it is stored: one that only lowercases to it may be someone else's.
    recipient = users[0].email
    links = [(user.username, _link(user)) for user in users if user.email == recipient]
    minutes = settings.PASSWORD_RESET_TIMEOUT // 60
    body = render_to_string("accounts/reset_mail.txt", {"links": links, "minutes": minutes})
    send_mail("Reset your Manx password", body, None, [recipient])


def reset_password(*, code: str, new_password: str) -> User:
    """The new password spends the code, which is derived from the old one."""
    number, _, token = code.partition(".")
    try:
        user = User.objects.filter(pk=base36_to_int(number), is_active=True).first()
    except ValueError:
        user = None
    if user is None or not default_token_generator.check_token(user, token):
        raise Invalid.at("code", "This link is incomplete, used or too old. Ask for a new one.")
    replace_password(user=user, new_password=new_password)
    return user


def _link(user: User) -> str:
    code = f"{int_to_base36(user.pk)}.{default_token_generator.make_token(user)}"
    return f"{settings.PUBLIC_URL}{reverse('accounts:new-password')}#{code}"
