"""uvicorn's WebSocket protocol, with a shorter way for the usual message in each direction.

It changes nothing that an application can see, so Manx runs as well without it, only slower
and in more memory.
"""

import asyncio
import struct
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

_WHOLE_TEXT = 0x81
_short_header = struct.Struct("!BB").pack
_long_header = struct.Struct("!BBH").pack


class QuickProtocol(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # The outbox is the buffer. With none here, uvloop writes at once and not at its turn's end.
        self.transport.set_write_buffer_limits(0)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Each of these is in a cycle, which would keep the socket until a full collection.
        self.conn.parser.close()
        self.conn.parser_exc = None

    async def send(self, message: Any) -> None:
        """Frames a text itself: the library's general way costs as much as the system call."""
        data = (message.get("text") or "").encode()
        size, transport = len(data), self.transport
        is_open = self.handshake_complete and not self.close_sent and not transport.is_closing()
        if is_open and 0 < size < 2**16 and not transport.get_write_buffer_size():
            header = (
                _short_header(_WHOLE_TEXT, size)
                if size < 126
                else _long_header(_WHOLE_TEXT, 126, size)
            )
            transport.write(header + data)
        else:
            await super().send(message)

    def handle_text(self, event: Frame) -> None:
        """uvicorn stops reading after each message. Here it does so once one is left waiting."""
        data = bytes(event.data)
        if event.fin and data.isascii() and self.queue.empty() and not self.close_sent:
            self.queue.put_nowait({"type": "websocket.receive", "text": data.decode()})
        else:
            super().handle_text(event)
