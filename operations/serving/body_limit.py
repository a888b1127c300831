"""Django spools a whole body to disk before it looks at its size. This looks first."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeAlias

from django.conf import settings
from django.core.exceptions import RequestAborted
from django.http import HttpRequest

from common.errors import Invalid, TooLarge

Receive: TypeAlias = Callable[[], Awaitable[Mapping[str, Any]]]

MAX_SECONDS = 20


def most_to_come(request: HttpRequest) -> int:
    """The size of the body, or the limit if it does not say."""
    if "HTTP_TRANSFER_ENCODING" in request.META:
        return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    _check_size(size := int(request.META.get("CONTENT_LENGTH", 0)))
    return size


async def whole_body(receive: Receive) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(MAX_SECONDS):
            while (event := await receive())["type"] == "http.request":
                body += event.get("body", b"")
                _check_size(len(body))
                if not event.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise Invalid(f"A request's body must arrive within {MAX_SECONDS} seconds.") from None
    raise RequestAborted


def _check_size(size: int) -> None:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if size > limit:
        raise TooLarge(f"A request's body may have at most {limit // 1024} KiB.")
