"""uvicorn's fast parser keeps a request's line and headers, however long or slow they are."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from live.concurrency import call_paced

MAX_BYTES = 32 * 1024
MAX_SECONDS = 20


class HeadLimitProtocol(HttpToolsProtocol):
    _room = MAX_BYTES
    """How much more may come that is no part of a body."""
    _deadline: asyncio.TimerHandle | None = None
    _is_upgrading = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._set_deadline()

    def connection_lost(self, exc: Exception | None) -> None:
        self._lift_deadline()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing() and not self._is_upgrading:
            allowed, data = data[: self._room], data[self._room :]
            self._room -= len(allowed)
            super().data_received(allowed)
            if not self._room:
                self.send_400_response(
                    f"A request's head may have at most {MAX_BYTES // 1024} KiB."
                )
        # While a request is under way the gateway keeps time, and after it uvicorn, until a byte.
        if not self._is_upgrading and (self.cycle is None or self.cycle.response_complete):
            self._set_deadline()

    def handle_websocket_upgrade(self) -> None:
        self._is_upgrading = True
        self.flow.pause_reading()
        call_paced(self._upgrade)

    def _upgrade(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()
            super().handle_websocket_upgrade()
        # This protocol is done, and its parser's callbacks would keep it until a full collection.
        self.parser = None  # type: ignore[assignment]

    def on_headers_complete(self) -> None:
        self._lift_deadline()
        self._room = MAX_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._room = MAX_BYTES
        super().on_body(body)

    def _set_deadline(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(MAX_SECONDS, self.transport.close)

    def _lift_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
