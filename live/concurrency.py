"""Things that asyncio leaves to its users."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable

from common.errors import Unavailable

logger = logging.getLogger(__name__)

CALLS_PER_TURN = 16

_paced: dict[asyncio.AbstractEventLoop, deque[Callable[[], None]]] = {}


def call_paced(callback: Callable[[], None]) -> None:
    """Like `call_soon`, but a few to each turn of the loop, so that no move waits for a crowd."""
    loop = asyncio.get_running_loop()
    if loop not in _paced:
        _paced[loop] = deque()
        loop.call_soon(_release_some, loop)
    _paced[loop].append(callback)


async def paced() -> None:
    """Wait for a turn among the paced calls."""
    turn = asyncio.Event()
    call_paced(turn.set)
    await turn.wait()


def _release_some(loop: asyncio.AbstractEventLoop) -> None:
    waiting = _paced[loop]
    for _ in range(min(len(waiting), CALLS_PER_TURN)):
        loop.call_soon(waiting.popleft())
    if waiting:
        loop.call_soon(_release_some, loop)
    else:
        del _paced[loop]


class Background:
    """Tasks that nobody awaits. Unlike in a task group, one that fails ends no other."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Future[None]] = set()

    def run(self, work: Awaitable[None]) -> asyncio.Future[None]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _finished(self, task: asyncio.Future[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # What the database could not answer is asked again at the next pulse.
        if error and not isinstance(error, Unavailable):
            logger.error("A background task failed", exc_info=error)
