"""uvicorn's WebSocket protocol, with a shorter way for the usual message in each direction.

It changes nothing that an application can see, so Manx runs as well without it, only slower.
"""

import asyncio
import struct
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.protocol import OPEN

_WHOLE_TEXT = 0x81
_short_header = struct.Struct("!BB").pack
_long_header = struct.Struct("!BBH").pack


class QuickProtocol(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # The outbox is the buffer. With none here, uvloop writes at once and not at its turn's end.
        self.transport.set_write_buffer_limits(0)

    async def send(self, message: Any) -> None:
        """Frames a text itself: the library's general way costs as much as the system call."""
        data = (message.get("text") or "").encode()
        is_ready = self.conn.state is OPEN and self.writable.is_set() and not self.disconnected
        if is_ready and 0 < (size := len(data)) < 2**16:
            header = (
                _short_header(_WHOLE_TEXT, size)
                if size < 126
                else _long_header(_WHOLE_TEXT, 126, size)
            )
            self.transport.write(header + data)
        else:
            await super().send(message)

    def handle_text(self, event: Frame) -> None:
        """uvicorn stops reading after each message. Here it does so once one is left waiting."""
        data = bytes(event.data)
        if event.fin and data.isascii() and self.queue.empty() and not self.close_sent:
            self.queue.put_nowait({"type": "websocket.receive", "text": data.decode()})
        else:
            super().handle_text(event)
