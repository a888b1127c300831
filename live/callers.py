"""Who is behind each socket, for as long as their credentials hold."""

import asyncio
from collections import OrderedDict
from itertools import islice

from accounts.credentials import REVOCATIONS, Credential, holders
from live.concurrency import Background
from live.database import Batcher, DatabaseThread
from live.outbox import CloseCode, Outbox
from live.topics import Topics

_CHECKS_PER_PULSE = 500


class Callers:
    def __init__(self, thread: DatabaseThread, topics: Topics, background: Background) -> None:
        self._holders = Batcher(thread, holders)
        self._background = background
        self._known: OrderedDict[Outbox, tuple[Credential, int]] = OrderedDict()
        topics.add(REVOCATIONS, self)

    async def identify(self, credential: Credential, outbox: Outbox) -> int | None:
        if player := await self._holders.ask(credential):
            self._known[outbox] = credential, player
        return player

    def forget(self, outbox: Outbox) -> None:
        self._known.pop(outbox, None)

    def hear(self, payload: str) -> None:
        account = int(payload)
        self._check_soon([outbox for outbox, (_, held) in self._known.items() if held == account])

    def resync(self) -> None:
        self._check_soon(list(self._known))

    def audit(self) -> None:
        """Takes the sockets in turns, in case an announcement was lost or never made."""
        due = list(islice(self._known, _CHECKS_PER_PULSE))
        for outbox in due:
            self._known.move_to_end(outbox)
        self._check_soon(due)

    def _check_soon(self, outboxes: list[Outbox]) -> None:
        if outboxes:
            self._background.run(self._check({each: self._known[each][0] for each in outboxes}))

    async def _check(self, credentials: dict[Outbox, Credential]) -> None:
        players = await asyncio.gather(*map(self._holders.ask, credentials.values()))
        for outbox, player in zip(credentials, players, strict=True):
            if player is None:
                outbox.close(CloseCode.CREDENTIALS_ENDED)
