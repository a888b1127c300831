"""Django spools a whole body to disk before it looks at its size. This looks first."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeAlias

from django.conf import settings

from common.errors import Invalid, Refusal, TooLarge
from web.refusals import turn_away

Receive: TypeAlias = Callable[[], Awaitable[Mapping[str, Any]]]
Send: TypeAlias = Callable[[Mapping[str, Any]], Awaitable[None]]
Application: TypeAlias = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

MAX_SECONDS = 20


class BodyLimit:
    """Wraps the ASGI application for HTTP."""

    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        try:
            _check_size(int(dict(scope["headers"]).get(b"content-length", 0)))
            unread = [await _whole_request(receive)]
        except Refusal as refusal:
            response = turn_away(scope["path"], refusal)
            response["Content-Length"] = len(response.content)
            headers = [(name.encode(), value.encode()) for name, value in response.items()]
            await send(
                {"type": "http.response.start", "status": refusal.status, "headers": headers}
            )
            await send({"type": "http.response.body", "body": response.content})
            return

        async def receive_again() -> Mapping[str, Any]:
            return unread.pop() if unread else await receive()

        await self.application(scope, receive_again, send)


async def _whole_request(receive: Receive) -> Mapping[str, Any]:
    """One event with all of the body, or the disconnection that cut it short."""
    body = bytearray()
    try:
        async with asyncio.timeout(MAX_SECONDS):
            while (event := await receive())["type"] == "http.request":
                body += event.get("body", b"")
                _check_size(len(body))
                if not event.get("more_body"):
                    return {"type": "http.request", "body": bytes(body)}
    except TimeoutError:
        raise Invalid(f"A request's body must arrive within {MAX_SECONDS} seconds.") from None
    return event


def _check_size(size: int) -> None:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if size > limit:
        raise TooLarge(f"A request's body may have at most {limit // 1024} KiB.")
