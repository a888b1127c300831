from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

from common.embedding import is_embedded


class EmbedMiddleware:
    """Above all that reads credentials, so that no embed can show what only its viewer may see.

    With nobody signed in there is nothing to trick a visitor into, and any site may frame it.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not is_embedded(request.path):
            return self.get_response(request)
        request.COOKIES = {}
        response = self.get_response(request)
        response.cookies.clear()
        del response["X-Frame-Options"]
        return response
