"""The dead ends in a story. Each game's is looked for once at each move, outside this process."""

import threading
from contextlib import suppress

from cachetools import LRUCache, cached

from broadcast.stories.endgames import first_dead_end
from broadcast.stories.tracks import Mark, Track
from common.guards.workers import step_aside
from deals.search.processes import BACKGROUND, Lanes, SearchFailed

_SEARCH_SECONDS = 5

_lanes = Lanes(1, niceness=BACKGROUND, patience=1)


def dead_end_of(track: Track) -> Mark | None:
    """Where it became proven that only undo could raise the score, if that still holds."""
    if track.endgame:
        with suppress(SearchFailed):  # The story does without, and asks again.
            return _search(track)
    return None


@cached(
    LRUCache(10_000),
    key=lambda track: (track.state.origin.id, track.endgame[-1]),
    lock=threading.Lock(),
)
def _search(track: Track) -> Mark | None:
    game, boards = track.state.game, [board for _, board in track.endgame]
    step_aside()
    index = _lanes.run(first_dead_end, game.ruleset, boards, game.score, seconds=_SEARCH_SECONDS)
    return None if index is None else track.endgame[index][0]
