import asyncio
import socket

import pytest
import uvicorn

from operations.serving import body_limit, head_limit
from operations.serving.gateway import Gateway


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (b"", b""),
        (b"GET / HTTP/1.1\r\nHost: loc", b""),
        (
            b"POST /api/games/ HTTP/1.1\r\nConnection: close\r\nContent-Length: 9\r\n\r\n{",
            b"within",
        ),
    ],
)
async def test_a_request_that_never_ends_is_given_up(monkeypatch, sent, answer):
    monkeypatch.setattr(body_limit if answer else head_limit, "MAX_SECONDS", 0.05)
    config = uvicorn.Config(
        Gateway(),
        http=head_limit.HeadLimitProtocol,
        lifespan="off",
        log_config=None,
    )
    server, listener = uvicorn.Server(config), socket.create_server(("127.0.0.1", 0))
    serving = asyncio.create_task(server.serve([listener]))
    try:
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(sent)
        assert answer in await asyncio.wait_for(reader.read(), timeout=15)
        writer.close()
    finally:
        server.should_exit = True
        await serving
