"""Django spools a whole body to disk before it looks at its size. This looks first."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeAlias

from django.conf import settings
from django.core.exceptions import RequestAborted

from common.errors import Invalid, TooLarge

Receive: TypeAlias = Callable[[], Awaitable[Mapping[str, Any]]]

MAX_SECONDS = 20


async def whole_body(scope: Mapping[str, Any], receive: Receive) -> bytes:
    _check_size(int(dict(scope["headers"]).get(b"content-length", 0)))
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
