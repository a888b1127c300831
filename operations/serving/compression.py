import zlib
from collections.abc import AsyncIterator
from typing import cast

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    """Compresses answers to GET only: a new token is in the answer to a POST, and the size of a
    compressed secret can give it away. Django masks the CSRF token anew in each page."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.method != "GET":
            return response
        if not (isinstance(response, StreamingHttpResponse) and response.is_async):
            return super().process_response(request, response)
        # Django makes a gzip file of each chunk, and browsers read only the first.
        chunks, encoding = response.streaming_content, response.get("Content-Encoding")
        if super().process_response(request, response).get("Content-Encoding") != encoding:
            response.streaming_content = _one_gzip_file(cast("AsyncIterator[bytes]", chunks))
        return response


async def _one_gzip_file(chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    compressor = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)
    async for chunk in chunks:
        yield compressor.compress(chunk)
    yield compressor.flush()
