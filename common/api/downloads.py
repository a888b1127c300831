"""Files that are sent as they are made."""

from collections.abc import AsyncIterator, Iterable, Iterator

import msgspec
from asgiref.sync import sync_to_async
from django.db import connection
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header


def download(parts: Iterator[bytes], *, filename: str, content_type: str) -> StreamingHttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return StreamingHttpResponse(
        _one_by_one(parts), content_type=content_type, headers={"Content-Disposition": disposition}
    )


def json_member(name: str, batches: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """One more member of an open JSON object: a list, with a line for each item."""
    yield f',\n"{name}":['.encode()
    for index, batch in enumerate(batches):
        yield (b",\n" if index else b"\n") + b",\n".join(map(msgspec.json.encode, batch))
    yield b"]"


async def _one_by_one(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    # Under ASGI, Django would read a synchronous iterator to its end before sending anything.
    while (part := await _next_part(parts)) is not None:
        yield part


@sync_to_async
def _next_part(parts: Iterator[bytes]) -> bytes | None:
    try:
        return next(parts, None)
    finally:
        # Back to the pool, so that slow readers cannot hold every connection.
        if not connection.in_atomic_block:
            connection.close()
