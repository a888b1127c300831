import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from common.errors import Refusal, Unavailable

logger = logging.getLogger(__name__)


class RefusalMiddleware:
    """Shows a refusal, or a database that is down, as a page.

    Being last and synchronous, it also keeps the middleware above it on one thread. Each of them
    would otherwise hop off the event loop and back twice a request.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", error)
            error = Unavailable()
        if not isinstance(error, Refusal):
            return None
        if isinstance(error, Unavailable):
            # Without the request, whose user would need the database.
            response = HttpResponse(render_to_string("503.html"), status=error.status)
        else:
            templates = [f"{error.status}.html", "400.html"]
            response = render(request, templates, {"detail": error.detail}, status=error.status)
        for name, value in error.headers.items():
            response[name] = value
        return response
