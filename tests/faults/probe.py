"""Asks whether the service works, as a player and a watcher would find out."""

from contextlib import suppress

import httpx
from websockets.exceptions import WebSocketException

from tests.support.sockets import Socket


class Probe:
    def __init__(self, webs, violations):
        self.webs = webs
        self.violations = violations
        self.token = webs[0].client().post("/api/guests/").json()["token"]
        self.game = webs[0].client(self.token).post("/api/games/").json()["id"]
        self.seq = 1

    def move(self, web):
        """The answer to a move over a socket: `frame`, or an error's code."""
        move = "deal" if self.seq % 2 else "undo"
        try:
            with Socket(web.socket_url, self.token) as player:
                answer = player.ask("move", game=self.game, seq=self.seq, move=move)
        except WebSocketException as error:
            status = getattr(getattr(error, "response", None), "status_code", None)
            return "unavailable" if status == 503 else repr(error)
        if answer["type"] == "frame":
            self.seq += 1
        elif answer["code"] == "stale":
            self.violations.append(f"The probe's move {self.seq - 1} was answered, and is lost")
            self.seq = answer["head"] + 1
        return answer.get("code", "frame")

    def page(self, web):
        with web.client() as client:
            return client.get(f"/games/{self.game}/").status_code

    def all_works(self):
        """Each process serves a page and takes a move, which the next one pushes without lag."""
        with suppress(OSError, WebSocketException, httpx.TransportError):
            others = [*self.webs[1:], self.webs[0]]
            return all(map(self._works, self.webs, others))
        return False

    def _works(self, web, other):
        with Socket(other.socket_url) as watcher:
            return (
                watcher.ask("watch", game=self.game)["type"] == "frame"
                and self.page(web) == 200
                and self.move(web) == "frame"
                and watcher.next("frame", timeout=1)
            )
