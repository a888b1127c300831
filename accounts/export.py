"""All that Manx holds about a person, as one JSON file."""

from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import IO

import msgspec
from django.http import StreamingHttpResponse

from accounts import limits, registry
from accounts.models import User
from common.downloads import download

_ACCOUNT_FIELDS = ("username", "email", "is_guest", "is_bot", "joined_at", "last_login")
_PART_BYTES = 64 * 1024


def export_response(user: User) -> StreamingHttpResponse:
    """Made in full first, on disk, so that a failure is an error and not half a file."""
    limits.EXPORTS.spend(user.pk)
    file = TemporaryFile()  # noqa: SIM115  `_parts` closes it.
    file.writelines(_pieces(user))
    filename = f"manx-{user.username}.json"
    return download(_parts(file), filename=filename, content_type="application/json")


def _pieces(user: User) -> Iterator[bytes]:
    account = {field: getattr(user, field) for field in _ACCOUNT_FIELDS}
    yield b'{"account":' + msgspec.json.encode(account)
    for export in registry.hooks("export"):
        for section, rows in export(user).items():
            yield f',\n"{section}":['.encode()
            for index, row in enumerate(rows):
                yield (b",\n" if index else b"\n") + msgspec.json.encode(row)
            yield b"]"
    yield b"}\n"


def _parts(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _PART_BYTES), b"")
