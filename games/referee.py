"""The one path of every event after a game's start: decide, append, commit, tell.

Any number of threads and processes may call `settle` at once. The database decides who was first.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from django import db
from django.db import transaction

from common import bus, metrics
from common.errors import Finished, NotFound, Refusal, Stale, Unavailable
from deals.news import DealNews, deal_notice
from deals.visibility import DealKind
from games import store
from games.cache import StateCache
from games.history import caught_up, histories
from games.models import Event
from games.selectors import NO_SUCH_GAME
from games.state import Play, State, Stop, canonical, decide
from journal.events import Unreadable, apart
from manx.game import Status

logger = logging.getLogger(__name__)

MAX_CONFLICTS = 5

cache = StateCache(max_moves=300_000)


class Stored(NamedTuple):
    seq: int
    frame: str


class Repeated(NamedTuple):
    """The very move was stored before."""

    seq: int


Outcome: TypeAlias = Stored | Repeated | Refusal


def game_topic(game_id: str) -> str:
    """Where its frames are on the bus."""
    return f"game:{game_id}"


def settle(commands: Sequence[Play | Stop]) -> list[Outcome]:
    """An outcome for each command. A game's commands are taken in order, one in each commit."""
    batch = _Batch(commands)
    try:
        while batch.waiting:
            batch.settle_round()
    except (db.OperationalError, db.InterfaceError) as error:
        logger.error("The database failed: %s", error)
        metrics.COMMIT_FAILURES.inc()
        # The commit may have happened or not.
        cache.drop(command.game for command in commands)
        db.close_old_connections()
    return [batch.outcomes.get(index) or Unavailable() for index in range(len(commands))]


class _Batch:
    def __init__(self, commands: Sequence[Play | Stop]) -> None:
        self.commands = commands
        self.waiting = list(range(len(commands)))
        self.outcomes: dict[int, Outcome] = {}
        self.states = cache.get(command.game for command in commands)
        self.checked: set[str] = set()
        """Games whose state has been compared with the database since the batch arrived."""
        self.broken: dict[str, Unreadable] = {}
        self.conflicts: Counter[str] = Counter()

    def settle_round(self) -> None:
        firsts = {self.commands[index].game: index for index in reversed(self.waiting)}
        self._check(firsts.keys() - self.states.keys() - self.checked, _latest)

        records, doubted = [], []
        for game, index in firsts.items():
            state, command = self.states.get(game), self.commands[index]
            if game in self.broken:
                self.outcomes[index] = self.broken[game]
            elif self.conflicts[game] > MAX_CONFLICTS:
                self.outcomes[index] = Unavailable("This game cannot take a move just now.")
            elif state is None:
                self.outcomes[index] = NotFound(NO_SUCH_GAME)
            else:
                try:
                    logged, after = decide(state, command)
                except Refusal as refusal:
                    if game in self.checked:
                        self.outcomes[index] = _repeat_or(refusal, state, command)
                    else:
                        doubted.append(game)
                else:
                    records.append(store.Record(game, logged, store.progress(after), after))

        stored = _append(records) if records else set()
        for record in records:
            if record.game in stored:
                self.outcomes[firsts[record.game]] = Stored(record.state.seq, record.progress.frame)
                self.states[record.game] = record.state
            else:
                self.conflicts[record.game] += 1
                doubted.append(record.game)
        if stored:
            transaction.on_commit(partial(_tell, [each for each in records if each.game in stored]))

        self._catch_up(doubted)
        self.waiting = [index for index in self.waiting if index not in self.outcomes]

    def _catch_up(self, games: Collection[str]) -> None:
        if not games:
            return
        stored, wrong, behind = store.heads_and_owners(games), [], []
        for game in games:
            state, (head, owner) = self.states[game], stored.get(game, (-1, None))
            # It is ahead of the log after a restore, and has another player after an adoption.
            if head < state.seq or owner != state.origin.terms.player:
                wrong.append(game)
                del self.states[game]
            elif head > state.seq:
                behind.append(game)
        self._check(wrong, _latest)
        self._check(behind, lambda ids: {each: caught_up(self.states[each]) for each in ids})
        self.checked.update(games)

    def _check(
        self, games: Collection[str], read: Callable[[Collection[str]], Mapping[str, State]]
    ) -> None:
        if not games:
            return
        found = []
        for game, state in apart(read, games).items():
            if isinstance(state, Unreadable):
                logger.error("%s", state.detail)
                self.broken[game] = state
            else:
                self.states[game] = state
                found.append(state)
        self.checked.update(games)
        transaction.on_commit(partial(cache.put, found))


def _latest(games: Collection[str]) -> dict[str, State]:
    return {game: history.state() for game, history in histories(games).items()}


def _append(records: Sequence[store.Record]) -> set[str]:
    with metrics.COMMIT_SECONDS.time():
        stored = store.append(records)
    metrics.MOVES.inc(len(stored))
    if conflicts := len(records) - len(stored):
        metrics.CONFLICTS.inc(conflicts)
    return stored


def _repeat_or(refusal: Refusal, state: State, command: Play | Stop) -> Outcome:
    if (
        isinstance(refusal, Stale | Finished)
        and isinstance(command, Play)
        and 0 < command.seq <= state.seq
        and Event.objects.filter(
            game=command.game, seq=command.seq, move=canonical(command.move)
        ).exists()
    ):
        return Repeated(command.seq)
    return refusal


def _tell(records: Sequence[store.Record]) -> None:
    playing, ended = [], []
    news: defaultdict[str, DealNews] = defaultdict(DealNews)
    for record in records:
        origin, game = record.state.origin, record.state.game
        has_ended = game.status is not Status.PLAYING
        if has_ended:
            ended.append(record.game)
        else:
            playing.append(record.state)
        if origin.kind != DealKind.PRACTICE and (has_ended or game.score_move == game.moves):
            passes = news[origin.terms.deal].passes
            if has_ended and origin.kind == DealKind.SEALED:
                passes.append(origin.terms.player)
    cache.put(playing)
    cache.drop(ended)
    bus.publish(
        [bus.Notice(game_topic(record.game), record.progress.frame) for record in records]
        + [deal_notice(deal, each) for deal, each in news.items()]
    )
