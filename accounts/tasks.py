from smtplib import SMTPException

from celery import shared_task
from django.core.management import call_command
from django.http import HttpRequest
from kombu.exceptions import OperationalError

from accounts import erasure, limits, resets
from common.addresses import address_of
from common.errors import Unavailable
from common.periodic import every

# Not `scoring`, which must never wait for a mail server or a sweep.
QUEUE = "search"


def request_reset(request: HttpRequest, *, email: str) -> None:
    """A worker looks the address up, so neither the answer nor its time tells if it is known."""
    resets.require_mail()
    limits.RESETS_FROM_ADDRESS.spend(address_of(request))
    limits.RESETS_TO_MAILBOX.spend(email.casefold())
    try:
        # `argsrepr` is what a log would show.
        mail_reset_links.apply_async((email,), queue=QUEUE, retry=False, argsrepr="(...)")  # type: ignore[call-arg]
    except OperationalError:
        raise Unavailable("Mail cannot be sent just now. Try again in a minute.") from None


@shared_task(autoretry_for=(SMTPException, OSError), retry_backoff=10, max_retries=3)
def mail_reset_links(email: str) -> None:
    resets.mail_links(email=email)


@every(seconds=600, queue=QUEUE)
def clear_away() -> None:
    erasure.clear_idle_guests()
    call_command("clearsessions")
