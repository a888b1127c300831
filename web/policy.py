"""The Content-Security-Policy. django-csp's middleware would build it afresh for each answer."""

from collections.abc import Callable

from csp.constants import HEADER
from csp.utils import build_policy
from django.http import HttpRequest, HttpResponseBase

from common.embedding import is_embedded


class PolicyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self._usual = build_policy()
        self._frameable = build_policy(replace={"frame-ancestors": None})

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        response[HEADER] = self._frameable if is_embedded(request.path) else self._usual
        return response
