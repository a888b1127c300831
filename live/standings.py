"""The tournaments that this process has watchers for."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from common.errors import NotFound, Unavailable
from deals.news import deal_topic
from live import messages
from live.concurrency import Background
from live.database import Batcher, DatabaseThread
from live.outbox import Outbox
from live.topics import Topics
from tournaments.schedule import open_or_get
from tournaments.standings import Field

INTERVAL_SECONDS = 1


def _read_tables(tournament_ids: Sequence[str]) -> list[tuple[str, str] | None]:
    """For each, the tournament's own id and its message."""
    tables = {}
    for each in set(tournament_ids):
        with suppress(NotFound):
            table = Field(open_or_get(each)).top()
            tables[each] = table.tournament, messages.standings(table)
    return [tables.get(each) for each in tournament_ids]


class _Crowd:
    """One tournament's watchers, with what each was sent last, and when."""

    task: asyncio.Future[None]

    def __init__(self) -> None:
        self.sent: dict[Outbox, tuple[str, float]] = {}
        self.is_stale = asyncio.Event()

    def hear(self, payload: str) -> None:
        self.is_stale.set()

    def resync(self) -> None:
        self.is_stale.set()

    def send(self, outbox: Outbox, message: str, now: float) -> None:
        outbox.put(message)
        self.sent[outbox] = message, now


class Standings:
    def __init__(self, thread: DatabaseThread, topics: Topics, background: Background) -> None:
        self._tables = Batcher(thread, _read_tables)
        self._topics = topics
        self._background = background
        self._crowds: dict[str, _Crowd] = {}
        self._now = asyncio.get_running_loop().time

    async def watch(self, tournament_id: str, outbox: Outbox) -> str:
        """Returns the tournament's own id, which differs from `daily`."""
        if (table := await self._tables.ask(tournament_id)) is None:
            raise NotFound("There is no such tournament.")
        own_id, message = table
        if (crowd := self._crowds.get(own_id)) is None:
            crowd = self._crowds[own_id] = _Crowd()
            crowd.task = self._background.run(self._keep_current(own_id, crowd))
            self._topics.add(deal_topic(own_id), crowd)
        crowd.send(outbox, message, self._now())
        crowd.resync()  # News that came during the read was not yet for this watcher.
        return own_id

    def unwatch(self, tournament_id: str, outbox: Outbox) -> None:
        crowd = self._crowds.get(tournament_id)
        if crowd and crowd.sent.pop(outbox, None) and not crowd.sent:
            del self._crowds[tournament_id]
            crowd.task.cancel()
            self._topics.remove(deal_topic(tournament_id), crowd)

    def audit(self) -> None:
        for crowd in self._crowds.values():
            crowd.resync()

    async def _keep_current(self, tournament_id: str, crowd: _Crowd) -> None:
        while True:
            await asyncio.sleep(INTERVAL_SECONDS)
            await crowd.is_stale.wait()
            crowd.is_stale.clear()
            with suppress(Unavailable):
                if table := await self._tables.ask(tournament_id):
                    self._send_news(crowd, table[1])

    def _send_news(self, crowd: _Crowd, message: str) -> None:
        now = self._now()
        for outbox, (last, sent_at) in crowd.sent.items():
            if last == message:
                continue
            if now - sent_at >= INTERVAL_SECONDS:
                crowd.send(outbox, message, now)
            else:
                crowd.resync()
