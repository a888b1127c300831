"""Files that are sent as they are made."""

from collections.abc import Iterable, Iterator

import msgspec
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header


def download(parts: Iterator[bytes], *, filename: str, content_type: str) -> StreamingHttpResponse:
    """Each part may be made on another thread, so keep no transaction or cursor between two."""
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return StreamingHttpResponse(
        parts, content_type=content_type, headers={"Content-Disposition": disposition}
    )


def json_member(name: str, batches: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """One more member of an open JSON object: a list, with a line for each item."""
    yield f',\n"{name}":['.encode()
    for index, batch in enumerate(batches):
        yield (b",\n" if index else b"\n") + b",\n".join(map(msgspec.json.encode, batch))
    yield b"]"
