"""Nothing is cached unless its view says so, which keeps whatever is sealed out of every cache."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control, patch_vary_headers

BRIEFLY = 60
"""For what is final, but still shows a name or a ruling that can change."""
FOR_GOOD = 365 * 24 * 60 * 60


def allow_caching(response: HttpResponseBase, *, personal: bool, seconds: int = BRIEFLY) -> None:
    patch_cache_control(response, **{"private" if personal else "public": True}, max_age=seconds)
    patch_vary_headers(response, ["Authorization", "Cookie"])


class NoStoreMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response
