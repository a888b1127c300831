"""The shortcuts in uvicorn's protocol, against an application that only echoes."""

import asyncio
import socket

import pytest
import uvicorn
from websockets.asyncio.client import connect

from live.wire import QuickProtocol


async def echo(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while (event := await receive())["type"] == "websocket.receive":
        await send({**event, "type": "websocket.send"})


@pytest.fixture
async def client():
    listener = socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config(
        echo, log_config=None, lifespan="off", ws=QuickProtocol, ws_per_message_deflate=False
    )
    server = uvicorn.Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    async with connect(f"ws://127.0.0.1:{listener.getsockname()[1]}/", proxy=None) as connection:
        yield connection
    server.should_exit = True
    await serving


async def test_messages_of_every_length_and_kind_come_back_in_order(client):
    sizes = (0, 1, 125, 126, 127, 2**16 - 1, 2**16)
    messages = [*("x" * size for size in sizes), "♠" * 42, b"binary"]
    for message in messages:
        await client.send(message)
    await client.send(["in ", "parts"])

    assert [await client.recv() for _ in messages] == messages
    assert await client.recv() == "in parts"
