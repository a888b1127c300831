"""Standings and the like: each is sent whole when it changes, at most once a second."""

import asyncio
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from common.errors import Refusal, Unavailable
from common.guards.addresses import Asker
from live import messages
from live.concurrency import Background
from live.database import Batcher, DatabaseThread
from live.editions import KINDS, Viewer
from live.messages import Subject
from live.outbox import Outbox
from live.topics import Topics
from live.turns import Turns

INTERVAL_SECONDS = 1

_Question: TypeAlias = tuple[Subject, set[Viewer]]


class _Bulletin(NamedTuple):
    subject: Subject
    topic: str
    texts: dict[Viewer, str | Refusal]


def _read_all(questions: Sequence[_Question]) -> list[_Bulletin]:
    audiences: dict[Subject, set[Viewer]] = defaultdict(set)
    for subject, viewers in questions:
        audiences[subject] |= viewers
    bulletins = {subject: _read(subject, viewers) for subject, viewers in audiences.items()}
    return [bulletins[subject] for subject, _ in questions]


def _read(asked: Subject, viewers: Collection[Viewer]) -> _Bulletin:
    kind = KINDS[asked.field]
    try:
        own_id, topic, shapes = kind.read(asked.id, viewers)
    except Refusal as refusal:
        return _Bulletin(asked, "", dict.fromkeys(viewers, refusal))
    subject = Subject(asked.field, own_id)
    distinct = {id(shape): shape for shape in shapes.values()}
    texts = {
        key: shape if isinstance(shape, Refusal) else messages.bulletin(kind.type, subject, shape)
        for key, shape in distinct.items()
    }
    return _Bulletin(subject, topic, {viewer: texts[id(each)] for viewer, each in shapes.items()})


class _Sent(NamedTuple):
    asker: Asker
    text: str
    at: float


class _Crowd:
    """One subject's watchers, with what each was sent last."""

    task: asyncio.Future[None]

    def __init__(self, subject: Subject, topic: str) -> None:
        self.subject = subject
        self.topic = topic
        self.sent: dict[Outbox, _Sent] = {}
        self.is_stale = asyncio.Event()

    def hear(self, payload: str) -> None:
        self.is_stale.set()

    def resync(self) -> None:
        self.is_stale.set()

    def send(self, outbox: Outbox, sent: _Sent) -> None:
        outbox.put(sent.text)
        self.sent[outbox] = sent


class Bulletins:
    def __init__(
        self, light: DatabaseThread, heavy: DatabaseThread, topics: Topics, background: Background
    ) -> None:
        self._light = Batcher(light, _read_all)
        self._heavy = Turns(heavy, _read, background)
        self._topics = topics
        self._background = background
        self._crowds: dict[Subject, _Crowd] = {}
        self._now = asyncio.get_running_loop().time

    async def watch(self, asked: Subject, outbox: Outbox, asker: Asker) -> Subject:
        """Returns the subject under its own id."""
        subject, topic, texts = await self._ask(asked, {asker})
        if isinstance(text := texts[asker.player], Refusal):
            raise text
        if (crowd := self._crowds.get(subject)) is None:
            crowd = self._crowds[subject] = _Crowd(subject, topic)
            crowd.task = self._background.run(self._keep_current(crowd))
            self._topics.add(topic, crowd)
        crowd.send(outbox, _Sent(asker, text, self._now()))
        crowd.resync()  # News that came during the read was not yet for this watcher.
        return subject

    def unwatch(self, subject: Subject, outbox: Outbox) -> None:
        crowd = self._crowds.get(subject)
        if crowd and crowd.sent.pop(outbox, None) and not crowd.sent:
            del self._crowds[subject]
            crowd.task.cancel()
            self._topics.remove(crowd.topic, crowd)

    def audit(self) -> None:
        for crowd in self._crowds.values():
            crowd.resync()

    def _ask(self, subject: Subject, askers: set[Asker]) -> asyncio.Future[_Bulletin]:
        if KINDS[subject.field].is_heavy:
            return self._heavy.ask(subject, askers)
        return self._light.ask((subject, {asker.player for asker in askers}))

    async def _keep_current(self, crowd: _Crowd) -> None:
        while True:
            await asyncio.sleep(INTERVAL_SECONDS * KINDS[crowd.subject.field].intervals)
            await crowd.is_stale.wait()
            crowd.is_stale.clear()
            askers = {sent.asker for sent in crowd.sent.values()}
            with suppress(Unavailable):
                self._send_news(crowd, await self._ask(crowd.subject, askers))

    def _send_news(self, crowd: _Crowd, bulletin: _Bulletin) -> None:
        """A watcher who has lost the right to it is told so, once."""
        now = self._now()
        for outbox, (asker, last, sent_at) in crowd.sent.items():
            text = bulletin.texts.get(asker.player, last)
            if isinstance(text, Refusal):
                text = messages.error(text, {crowd.subject.field: crowd.subject.id})
            if text == last:
                continue
            if now - sent_at >= INTERVAL_SECONDS:
                crowd.send(outbox, _Sent(asker, text, now))
            else:
                crowd.resync()
