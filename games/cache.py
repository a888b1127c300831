"""Folded states of the games that this process has met lately."""

import threading
from collections import OrderedDict
from collections.abc import Iterable

from games.state import State


class StateCache:
    """May lag behind the log, and is never ahead: only committed states go in.

    It is bounded by the number of moves, since each may keep a board for undo.
    """

    def __init__(self, max_moves: int) -> None:
        self._room = max_moves
        self._states: OrderedDict[str, State] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, game_id: str) -> State | None:
        return self._states.get(game_id)

    def deadlines(self) -> dict[str, int]:
        """Of the games that have one."""
        with self._lock:
            origins = [state.origin for state in self._states.values()]
        return {each.id: deadline for each in origins if (deadline := each.terms.deadline_ms)}

    def put(self, states: Iterable[State]) -> None:
        with self._lock:
            for state in states:
                if state.origin.is_held:  # Its release takes no `seq`, so would go unnoticed.
                    continue
                self._remove(state.origin.id)
                self._states[state.origin.id] = state
                self._room -= _weight(state)
            while self._room < 0:
                self._remove(next(iter(self._states)))

    def drop(self, game_ids: Iterable[str]) -> None:
        with self._lock:
            for game_id in game_ids:
                self._remove(game_id)

    def _remove(self, game_id: str) -> None:
        if state := self._states.pop(game_id, None):
            self._room += _weight(state)


def _weight(state: State) -> int:
    return 10 + len(state.origin.terms.opening) + state.seq
