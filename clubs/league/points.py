"""What results are worth in a season. Pure."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping

from tournaments.ranking import Key


def award(results: Mapping[int, Key]) -> dict[int, int]:
    """Each player's points for one event: 2 for each one beaten, 1 for a tie, 1 for playing."""
    field = sorted(results.values())

    def points(key: Key) -> int:
        ahead, not_beaten = bisect_left(field, key), bisect_right(field, key)
        tied = not_beaten - ahead - 1
        return 2 * (len(field) - not_beaten) + tied + 1

    return {player: points(key) for player, key in results.items()}


def results_kept(events: int, drop: int) -> int:
    """How many of a player's best count. An event that they missed is among their worst."""
    return max(events - drop, 1)


def total(points: Iterable[int], kept: int) -> int:
    return sum(sorted(points, reverse=True)[:kept])
