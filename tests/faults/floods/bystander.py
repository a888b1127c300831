"""People who go about their business meanwhile, from the flood's own address.

They have a process to themselves, so that making the flood adds nothing to their delays.
"""

import math
import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta

import httpx
import psutil
from websockets.exceptions import ConnectionClosed

from tests.support.sockets import Socket

PACE_SECONDS = 0.06
_LEAD = timedelta(seconds=2)
_HEAD_START_SECONDS = 0.5
_RACERS = 4
_NO_ANSWER = (TimeoutError, ConnectionClosed, httpx.TransportError)


@contextmanager
def bystanders(web):
    """Begins just before their race does. Afterwards the dictionary holds what they saw."""
    spawn = multiprocessing.get_context("spawn")
    ours, theirs = spawn.Pipe()
    process = spawn.Process(target=_stand_by, args=(web.url, web.socket_url, web.pid, theirs))
    process.start()
    theirs.close()
    seen = {}
    try:
        time.sleep(max(ours.recv() - _HEAD_START_SECONDS - time.time(), 0))
        ours.send("begin")
        yield seen
        ours.send("end")
        seen |= ours.recv()
    finally:
        process.kill()
        process.join()


def _stand_by(url, socket_url, pid, drill):
    with ExitStack() as stack:

        def client(**options):
            options |= {"base_url": url, "timeout": 60, "trust_env": False, "verify": False}
            return stack.enter_context(httpx.Client(**options))

        def guest():
            token = _post(client(), "guests")["token"]
            http = client(headers={"Authorization": f"Bearer {token}"})
            return http, stack.enter_context(Socket(socket_url, token, max_queue=None))

        (host, mover), (poster, _), visitor = guest(), guest(), client()
        on_socket, on_http = (_post(each, "games")["id"] for each in (host, poster))
        racers = [guest() for _ in range(_RACERS)]
        habits = {
            "socket": lambda seq: mover.ask("move", game=on_socket, **_move(seq)).get("code"),
            "http": lambda seq: _fault(
                poster.post(f"/api/games/{on_http}/moves/", json=_move(seq))
            ),
            "page": lambda seq: _fault(visitor.get(f"/games/{on_http}/")),
        }
        for habit in habits.values():
            habit(1)
        start = datetime.now(UTC) + _LEAD
        _enter_race(host, racers, start)
        drill.send(start.timestamp())
        drill.recv()

        with ThreadPoolExecutor(len(habits) + _RACERS) as threads:
            cards = [threads.submit(_wait_for_cards, socket, start) for _, socket in racers]
            paces = {"socket": PACE_SECONDS, "http": PACE_SECONDS, "page": 0.5}
            runs = {
                name: threads.submit(_repeat, habit, paces[name], until=drill.poll)
                for name, habit in habits.items()
            }
            peak, server = 0, psutil.Process(pid)
            while not drill.poll(0.05):
                peak = max(peak, server.memory_info().rss)
        drill.send(
            {
                **{name: _p99(run.result()[0]) for name, run in runs.items()},
                "refused": [
                    f"{name}: {why}" for name, run in runs.items() if (why := run.result()[1])
                ],
                "cards": max(each.result() for each in cards),
                "megabytes": peak / 1e6,
            }
        )


def _post(http, path, **body):
    return http.post(f"/api/{path}/", json=body).raise_for_status().json()


def _move(seq):
    return {"seq": seq, "move": "deal" if seq % 2 else "undo"}


def _fault(answer):
    return None if answer.is_success else answer.status_code


def _enter_race(host, racers, start):
    terms = {"format": "race", "duration": 600, "private": True, "allow_guests": True}
    race = _post(host, "tournaments", name="Race", seed="x", starts_at=start.isoformat(), **terms)
    for http, socket in racers:
        game = _post(http, f"tournaments/{race['id']}/entries")["id"]
        assert socket.ask("watch", game=game)["board"] is None, "The race began too soon."


def _wait_for_cards(socket, start):
    with suppress(*_NO_ANSWER):
        if socket.next(timeout=60)["board"]:
            return time.time() - start.timestamp()
    return math.inf


def _repeat(habit, pace, until):
    """How long each time took, and the refusal that put an end to it, if one did."""
    delays, refusal = [], None
    while not refusal and not until():
        began = time.monotonic()
        try:
            refusal = habit(len(delays) + 2)
        except _NO_ANSWER:
            refusal = "no answer"
        delays.append(time.monotonic() - began)
        time.sleep(max(pace - delays[-1], 0))
    return delays, refusal


def _p99(delays):
    return sorted(delays)[math.ceil(0.99 * len(delays)) - 1]
