import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from common.errors import NotFound, Refusal, Unavailable
from common.refusals import turn_away

logger = logging.getLogger(__name__)


class RefusalMiddleware:
    """Shows a refusal, or a database that is down, as a page.

    Being last and synchronous, it also keeps the middleware above it on one thread. Each of them
    would otherwise hop off the event loop and back twice a request.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "\0" in request.path:  # PostgreSQL cannot even be asked about it.
            return turn_away(request.path, NotFound("There is nothing at this address."))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", error)
            error = Unavailable()
        if not isinstance(error, Refusal):
            return None
        if isinstance(error, Unavailable):
            return turn_away(request.path, error)  # The header's user would need the database.
        page = render_to_string(
            [f"{error.status}.html", "400.html"], {"detail": error.detail}, request
        )
        return HttpResponse(page, status=error.status, headers=error.headers)
