"""The event loop's way to the database: threads that take work in batches.

Channels' own `database_sync_to_async` has one thread for the whole process, where one slow query
would stall every move.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from django import db

from common.errors import Unavailable

logger = logging.getLogger(__name__)

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_TRUSTED_IDLE_SECONDS = 2


class DatabaseThread:
    """Keeps its connection while it is busy, which spares each batch a health check."""

    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._used_at = 0.0

    def run(self, work: Callable[[Question], Answer], question: Question) -> asyncio.Future[Answer]:
        """Fails only with `Unavailable`."""
        return asyncio.wrap_future(self._executor.submit(self._run, work, question))

    def close(self) -> None:
        self._executor.submit(db.connections.close_all)
        self._executor.shutdown(wait=False)

    def _run(self, work: Callable[[Question], Answer], question: Question) -> Answer:
        try:
            if time.monotonic() - self._used_at > _TRUSTED_IDLE_SECONDS:
                db.connections.close_all()
            return work(question)
        except Exception as error:
            is_outage = isinstance(error, db.OperationalError | db.InterfaceError)
            logger.error("The database failed: %s", error, exc_info=not is_outage)
            db.connections.close_all()
            raise Unavailable() from error
        finally:
            self._used_at = time.monotonic()


class Batcher(Generic[Question, Answer]):
    """A batch is whatever arrived while the last one ran, so a lone question never waits."""

    MAX_SIZE = 500

    def __init__(
        self, thread: DatabaseThread, answer_all: Callable[[Sequence[Question]], Sequence[Answer]]
    ) -> None:
        self._thread = thread
        self._answer_all = answer_all
        self._loop = asyncio.get_running_loop()
        self._waiting: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._task: asyncio.Task[None] | None = None

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        future = self._loop.create_future()
        self._waiting.append((question, future))
        if self._task is None:
            self._task = self._loop.create_task(self._work())
        return future

    async def _work(self) -> None:
        try:
            while waiting := [each for each in self._waiting if not each[1].cancelled()]:
                batch, self._waiting = waiting[: self.MAX_SIZE], waiting[self.MAX_SIZE :]
                await self._answer(batch)
        finally:
            self._task = None

    async def _answer(self, batch: list[tuple[Question, asyncio.Future[Answer]]]) -> None:
        try:
            answers = await self._thread.run(self._answer_all, [question for question, _ in batch])
        except Unavailable:
            for _, future in batch:
                if not future.cancelled():
                    future.set_exception(Unavailable())
        else:
            for (_, future), answer in zip(batch, answers, strict=True):
                if not future.cancelled():
                    future.set_result(answer)
