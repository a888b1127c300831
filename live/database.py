"""The event loop's way to the database: threads that take work in batches.

Channels' own `database_sync_to_async` has one thread for the whole process, where one slow query
would stall every move.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

from django import db

from common.errors import Unavailable

logger = logging.getLogger(__name__)

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_TRUSTED_IDLE_SECONDS = 2


class DatabaseThread:
    """Keeps its connection only while it is busy, which spares each batch a health check."""

    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        # Not an executor, whose futures would cost a lone move more than its rules do.
        Thread(target=self._work, name=name, daemon=True).start()

    def run(self, job: Callable[[], None]) -> None:
        self._jobs.put(job)

    def close(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        while job := self._next_job():
            job()
        _disconnect()

    def _next_job(self) -> Callable[[], None] | None:
        try:
            return self._jobs.get(timeout=_TRUSTED_IDLE_SECONDS)
        except Empty:
            _disconnect()
            return self._jobs.get()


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
        self._running: list[asyncio.Future[Answer]] = []

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        """Fails only with `Unavailable`."""
        if not self._waiting and not self._running:
            self._loop.call_soon(self._begin)
        future = self._loop.create_future()
        self._waiting.append((question, future))
        return future

    def _begin(self) -> None:
        waiting = [each for each in self._waiting if not each[1].cancelled()]
        batch, self._waiting = waiting[: self.MAX_SIZE], waiting[self.MAX_SIZE :]
        self._running = [future for _, future in batch]
        if batch:
            self._thread.run(partial(self._answer, [question for question, _ in batch]))

    def _answer(self, questions: list[Question]) -> None:
        """On the thread."""
        try:
            answers = self._answer_all(questions)
        except Exception as error:
            is_outage = isinstance(error, db.OperationalError | db.InterfaceError)
            logger.error("The database failed: %s", error, exc_info=not is_outage)
            _disconnect()
            answers = None
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._finish, answers)

    def _finish(self, answers: Sequence[Answer] | None) -> None:
        for index, future in enumerate(self._running):
            if future.cancelled():
                continue
            if answers is None:
                future.set_exception(Unavailable())
            else:
                future.set_result(answers[index])
        self._begin()


def _disconnect() -> None:
    with suppress(db.Error):
        db.connections.close_all()
