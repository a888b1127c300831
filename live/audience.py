"""How many people watch a game on other processes."""

import time
import uuid

from common.bus import Notice

_PROCESS = uuid.uuid4().hex
_TRUSTED_SECONDS = 9
"""Each process repeats its counts at every pulse, so this allows for one that is lost."""


def audience_topic(game_id: str) -> str:
    return f"audience:{game_id}"


def audience_notice(game_id: str, spectators: int) -> Notice:
    return Notice(audience_topic(game_id), f"{_PROCESS} {spectators}")


class DistantAudience:
    def __init__(self) -> None:
        self._counts: dict[str, tuple[int, float]] = {}

    def hear(self, payload: str) -> None:
        process, count = payload.split()
        if process != _PROCESS:
            self._counts[process] = int(count), time.monotonic() + _TRUSTED_SECONDS

    def resync(self) -> None:
        """Nothing to do: the next pulse brings every count again."""

    def size(self) -> int:
        if not self._counts:
            return 0
        now = time.monotonic()
        return sum(count for count, until in self._counts.values() if until > now)
