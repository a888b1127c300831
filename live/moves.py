"""The sockets' moves, on their way to the referee."""

import asyncio

from games import referee
from games.referee import Draft, Outcome
from games.state import Play
from live.database import Batcher, DatabaseThread


class Moves:
    """The event loop decides moves while the thread waits for the commit of earlier ones."""

    def __init__(self, thread: DatabaseThread) -> None:
        self._commits = Batcher(thread, referee.settle_drafts)
        self._arrived: list[Draft] = []

    def ask(self, command: Play) -> asyncio.Future[Outcome]:
        if not self._arrived:
            # Many in a row take less time than each among its socket's other work.
            asyncio.get_running_loop().call_soon(self._decide)
        self._arrived.append(draft := Draft(command))
        return self._commits.ask(draft)

    def _decide(self) -> None:
        arrived, self._arrived = self._arrived, []
        referee.decide_ahead(arrived)
