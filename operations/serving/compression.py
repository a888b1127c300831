from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    """Compresses answers to GET only: a new token is in the answer to a POST, and the size of a
    compressed secret can give it away. Django masks the CSRF token anew in each page."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.method != "GET":
            return response
        return super().process_response(request, response)
