"""uvicorn's WebSocket protocol, with a shorter way for the usual message in each direction.

Manx runs without it too, only slower and in more memory. It leans on uvicorn's internals, so
`pyproject.toml` pins uvicorn, and `tests/live/test_wire.py` holds each thing that it assumes.
"""

import asyncio
import struct
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

from live.concurrency import call_paced

TRANSPORT = "manx.transport"
"""In a scope's `state`: that socket's, for `write_array` between accepting and closing."""

_WHOLE_TEXT = 0x81


def array_of(texts: Iterable[str]) -> str:
    return f"[{','.join(texts)}]"


def write_array(transport: asyncio.Transport, texts: list[str]) -> bool:
    """False if it would have to wait. ASGI's `send` costs as much again as the system call."""
    if transport.is_closing() or transport.get_write_buffer_size():
        return False
    transport.write(_packet(*texts))
    return True


@lru_cache(maxsize=1)  # A game's watchers are written one after another.
def _packet(*texts: str) -> bytes:
    data = array_of(texts).encode()
    if (size := len(data)) < 126:
        return struct.pack("!BB", _WHOLE_TEXT, size) + data
    if size < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, size) + data
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, size) + data


class QuickProtocol(WebSocketsSansIOProtocol):
    def __init__(self, app_state: dict[str, Any], **options: Any) -> None:
        self._state = dict(app_state)
        super().__init__(app_state=self._state, **options)

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # The outbox is the buffer. With none here, uvloop writes at once and not at its turn's end.
        transport.set_write_buffer_limits(0)
        self._state[TRANSPORT] = transport

    def eof_received(self) -> bool:  # type: ignore[override]
        """Thousands may leave at once, so each is closed, and taken apart, in its turn."""
        call_paced(self.transport.close)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        call_paced(self._break_cycles)

    def _break_cycles(self) -> None:
        """Each of these would keep the socket until a full collection."""
        self.conn.parser.close()
        self.conn.parser_exc = None

    def handle_text(self, event: Frame) -> None:
        """uvicorn stops reading after each message. Here it does so once one is left waiting."""
        data = bytes(event.data)
        if event.fin and data.isascii() and self.queue.empty() and not self.close_sent:
            self.queue.put_nowait({"type": "websocket.receive", "text": data.decode()})
        else:
            super().handle_text(event)
