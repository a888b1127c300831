"""Reads are limited by the processor time that they take.

So a long replay counts for more than a small list, and a new route needs no limit of its own.
Writes that succeed have their own limits. Refused ones get a budget like this, kept apart so that
heavy reading never stops a move.
"""

from collections.abc import Callable
from http import HTTPStatus
from time import thread_time

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.errors import RateLimited
from common.guards.addresses import address_of
from common.guards.rates import RateLimit
from web.refusals import turn_away

OF_CALLER = RateLimit(
    "15 seconds of the server's time a minute for one caller", per_second=0.25, burst=15
)
OF_ADDRESS = RateLimit(
    "30 seconds of the server's time a minute for one address", per_second=0.5, burst=30
)
_LONGEST_CREDENTIAL = 100


def is_read(request: HttpRequest) -> bool:
    return request.method in ("GET", "HEAD", "OPTIONS")


def caller_of(request: HttpRequest) -> str:
    """Not checked, so that a refusal costs no query. Made-up ones still share their address."""
    credential: str = request.META.get("HTTP_AUTHORIZATION") or request.COOKIES.get(
        settings.SESSION_COOKIE_NAME, ""
    )
    return credential[:_LONGEST_CREDENTIAL] or address_of(request)


class ReadBudgetMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path == "/health/":
            return self.get_response(request)

        reads = is_read(request)
        budgets = [
            (OF_CALLER, (reads, caller_of(request))),
            (OF_ADDRESS, (reads, address_of(request))),
        ]
        try:
            for budget, key in budgets:
                budget.check(key)
        except RateLimited as refusal:
            return turn_away(request.path, refusal)

        started = thread_time()
        response = self.get_response(request)
        seconds = thread_time() - started
        if reads or HTTPStatus.BAD_REQUEST <= response.status_code <= HTTPStatus.TOO_MANY_REQUESTS:
            for budget, key in budgets:
                budget.charge(key, seconds)
        return response
