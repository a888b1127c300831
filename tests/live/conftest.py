import socket
import threading
from contextlib import ExitStack

import pytest
import uvicorn

from accounts.services import issue_token
from games import services
from live import hub
from live.wire import QuickProtocol
from operations.serving.head_limit import HeadLimitProtocol
from tests.support.processes import wait_until
from tests.support.sockets import Socket

HUB_THREADS = ("moves", "boards", "replays", "standings", "stories")


@pytest.fixture
def socket_url(transactional_db, request):
    """A real server on a thread of this process, so that a test can reach into it."""
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)
    config = uvicorn.Config(
        "config.asgi:application",
        log_config=None,
        lifespan="off",
        http=HeadLimitProtocol,
        ws=getattr(request, "param", QuickProtocol),
        ws_per_message_deflate=False,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    wait_until(lambda: server.started)
    yield f"ws://127.0.0.1:{listener.getsockname()[1]}/ws/"
    server.should_exit = True
    thread.join()
    # A query still in flight on one of the hub's threads could deadlock with the tables' emptying.
    wait_until(lambda: not any(each.name.startswith(HUB_THREADS) for each in threading.enumerate()))


@pytest.fixture
def connect(socket_url):
    """`connect(user)` opens a socket with that user's token, and `connect()` an anonymous one."""
    with ExitStack() as stack:
        yield lambda user=None, **options: stack.enter_context(
            Socket(socket_url, user and issue_token(user=user), **options)
        )


@pytest.fixture
def no_pulse(monkeypatch):
    """What passes with this does not owe it to the periodic audit."""
    monkeypatch.setattr(hub, "PULSE_SECONDS", 3600)


@pytest.fixture
def quick_pulse(monkeypatch):
    monkeypatch.setattr(hub, "PULSE_SECONDS", 0.1)


@pytest.fixture
def game(transactional_db, alice):
    return services.start_practice(player=alice, seed="manx")
