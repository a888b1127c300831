"""Players and watchers that follow the protocol's advice, and write down all that they see."""

import asyncio
import json
import time
from contextlib import suppress
from typing import NamedTuple

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

SILENCE_SECONDS = 6
_CONNECTION_LOST = (OSError, TimeoutError, WebSocketException, httpx.TransportError)


class Sighting(NamedTuple):
    frame: dict
    at: float


class Acknowledgement(NamedTuple):
    seq: int
    move: str
    sent_at: float


class Client:
    """Follows one game. When its connection fails it resumes, on any web process."""

    def __init__(self, game, token, webs, dice):
        self.game = game
        self.token = token
        self.webs = webs
        self.dice = dice
        self.seen = []
        self.stalled_until = 0

    @property
    def frame(self):
        return self.seen[-1].frame if self.seen else None

    async def run(self):
        while True:
            with suppress(*_CONNECTION_LOST):
                await self.follow(self.dice.choice(self.webs))
            await asyncio.sleep(self.dice.uniform(0.2, 1))

    def note(self, frame):
        self.seen.append(Sighting({k: v for k, v in frame.items() if k != "type"}, time.time()))

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    async def follow(self, web):
        options = {"additional_headers": self.headers, "proxy": None, "ping_interval": None}
        async with connect(web.socket_url, close_timeout=0, **options) as self.socket:
            after = self.frame["seq"] if self.frame else -1
            await self.send("watch", after=after)
            await self.connected()
            while True:
                if (stall := self.stalled_until - time.time()) > 0:
                    self.socket.transport.pause_reading()
                    await asyncio.sleep(stall)
                    self.socket.transport.resume_reading()
                for item in json.loads(await asyncio.wait_for(self.socket.recv(), SILENCE_SECONDS)):
                    if item["type"] == "error" and "seq" not in item:
                        return  # The watch itself was refused, so start again.
                    if item["type"] == "frame":
                        self.note(item)
                    await self.heard(item)

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, "game": self.game, **fields}))

    async def connected(self):
        pass

    async def heard(self, item):
        pass


class Watcher(Client):
    """With a token, it has waived the tournament and may see cards."""


class Player(Client):
    """Plays at random, one move in flight, and does not stop for the clock until it is told to."""

    def __init__(self, *arguments, pace, moves):
        super().__init__(*arguments)
        self.pace = pace
        self.moves = moves
        self.acknowledged = []
        self.unexpected = []
        self.pending = None

    async def think(self):
        """Choose the next move, if none is waiting for its answer."""
        await asyncio.sleep(self.dice.uniform(0.2, 1.8) * self.pace)
        if self.pending is None and self.frame and self.frame["status"] == "playing":
            seq, legal = self.frame["seq"] + 1, sorted(self.frame["legal"])
            move = self.dice.choice(legal) if seq <= self.moves else "resign"
            self.pending = Acknowledgement(seq, move, time.time())
        return self.pending

    def answered(self, answer):
        if self.pending is None or answer.get("code") == "unavailable":
            return
        if "code" in answer:
            if answer["code"] != "finished":
                self.unexpected.append(answer)
            self.pending = None
        elif answer["seq"] >= self.pending.seq:
            if (answer["seq"], answer["move"]) == self.pending[:2]:
                self.acknowledged.append(self.pending)
            self.pending = None


class SocketPlayer(Player):
    in_flight = False

    async def run(self):
        await asyncio.gather(super().run(), self.keep_moving())

    async def keep_moving(self):
        while True:
            if await self.think() and not self.in_flight:
                with suppress(*_CONNECTION_LOST):
                    await self.connected()

    async def connected(self):
        if self.pending:
            self.in_flight = True
            await self.send("move", seq=self.pending.seq, move=self.pending.move)

    async def heard(self, item):
        if self.pending and item.get("seq") == self.pending.seq:
            self.in_flight = False
            self.answered(item)

    def note(self, frame):
        # The answer to a retry may follow the same frame from the resumed watch.
        if not self.frame or frame["seq"] >= self.frame["seq"]:
            super().note(frame)


class HttpPlayer(Player):
    async def follow(self, web):
        options = {"headers": self.headers, "timeout": 10, "trust_env": False, "verify": False}
        async with httpx.AsyncClient(
            base_url=f"{web.url}/api/games/{self.game}", **options
        ) as http:
            while True:
                if pending := await self.think():
                    move = {"seq": pending.seq, "move": pending.move}
                    response = await http.post("/moves/", json=move)
                    answer = _json(response)
                    self.answered(answer)
                    if response.is_success:
                        self.note(answer)
                        continue
                if not self.pending and (response := await http.get("/")).is_success:
                    frame = response.json()["frame"]
                    if frame != self.frame:
                        self.note(frame)
                    if frame["status"] != "playing":
                        await asyncio.Future()


def _json(response):
    is_json = response.headers.get("content-type") == "application/json"
    return response.json() if is_json else {"code": response.status_code}
