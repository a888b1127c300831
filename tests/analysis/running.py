"""Driving a running server. This needs no Django, so that the benchmark can use it too."""

from contextlib import suppress

import psutil

from deals.search.processes import BACKGROUND

DEAL_OUT = ["deal"] * 12


def guest_of(web):
    """An HTTP client of a running server, with a new guest's token."""
    with web.client() as anonymous:
        return web.client(anonymous.post("/api/guests/").json()["token"])


def searchers(process):
    """The subprocesses of this server or worker that are analysing."""
    found = []
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if child.cmdline()[-2:] == ["deals.search.child", str(BACKGROUND)]:
                found.append(child)
    return found


def play_over_http(client, seed, moves):
    game = client.post("/api/games/", json={"seed": seed}).json()["id"]
    for seq, move in enumerate(moves, 1):
        client.post(f"/api/games/{game}/moves/", json={"seq": seq, "move": move}).raise_for_status()
    return game
