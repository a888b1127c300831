"""The shortcuts in uvicorn's protocol, against an application that only echoes."""

import asyncio
import socket
from contextlib import asynccontextmanager
from importlib.metadata import version

import pytest
import uvicorn
from websockets.asyncio.client import connect

from live.wire import TRANSPORT, QuickProtocol, write_array


async def echo(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while (event := await receive())["type"] == "websocket.receive":
        text = event.get("text") or ""
        if not (text[:1] == "[" and write_array(scope["state"][TRANSPORT], [text[1:-1]])):
            await send({**event, "type": "websocket.send"})


@asynccontextmanager
async def client_of(app):
    listener = socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config(
        app, log_config=None, lifespan="off", ws=QuickProtocol, ws_per_message_deflate=False
    )
    server = uvicorn.Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    async with connect(f"ws://127.0.0.1:{listener.getsockname()[1]}/", proxy=None) as connection:
        yield connection
    server.should_exit = True
    await serving


@pytest.fixture
async def client():
    async with client_of(echo) as connection:
        yield connection


def test_it_is_the_uvicorn_whose_protocol_was_read():
    """Before moving the pin, compare `QuickProtocol` with the class that it extends."""
    assert version("uvicorn").startswith("0.58.")


async def test_messages_of_every_length_and_kind_come_back_in_order(client):
    sizes = (2, 3, 125, 126, 126, 127, 2**16 - 1, 2**16)
    messages = ["", *(f"[{'x' * (size - 2)}]" for size in sizes), f"[{'♠' * 42}]", b"binary"]
    for message in messages:
        await client.send(message)
    await client.send(["in ", "parts"])

    assert [await client.recv() for _ in messages] == messages
    assert await client.recv() == "in parts"


async def test_reading_stops_while_the_application_takes_nothing(monkeypatch):
    protocols, made = [], QuickProtocol.connection_made
    monkeypatch.setattr(
        QuickProtocol, "connection_made", lambda *args: (made(*args), protocols.append(args[0]))
    )
    may_read = asyncio.Event()

    async def slow(scope, receive, send):
        async def receive_later():
            if (event := await receive())["type"] == "websocket.receive":
                await may_read.wait()
            return event

        await echo(scope, receive_later, send)

    async with client_of(slow) as client:
        for text in "abc":
            await client.send(text)
        async with asyncio.timeout(10):
            while protocols[0].transport.is_reading():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        may_read.set()
        await client.send("d")
        assert [await client.recv() for _ in "abcd"] == list("abcd")


async def test_nothing_is_written_behind_a_full_buffer_or_after_the_close():
    ours, theirs = socket.socketpair()
    with theirs:
        _, writer = await asyncio.open_connection(sock=ours)
        assert write_array(writer.transport, ["x" * 4_000_000])
        waiting = writer.transport.get_write_buffer_size()
        assert not write_array(writer.transport, ["more"])
        assert writer.transport.get_write_buffer_size() == waiting
        writer.transport.abort()
        assert not write_array(writer.transport, ["late"])
        await writer.wait_closed()


@pytest.mark.parametrize("socket_url", ["websockets-sansio"], indirect=True)
def test_manx_runs_on_uvicorn_s_own_protocol_too(connect, alice, game):
    watcher, player = connect(), connect(alice)
    assert watcher.ask("watch", game=game.id)["seq"] == 0
    for seq in 1, 2:
        assert player.ask("move", game=game.id, seq=seq, move="deal") == watcher.next()
