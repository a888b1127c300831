"""The bars of a rerun's boards. They are asked for apart, so that no board waits for a search."""

from collections.abc import Sequence

from broadcast.graphs import outlooks_of
from broadcast.outlooks import Outlook, require_not_playing
from broadcast.positions import Position
from broadcast.reruns.films import films_of
from broadcast.reruns.footage import Footage
from broadcast.reruns.shapes import FrameOutlook
from common.errors import NotFound
from common.guards.addresses import Asker


def outlooks_at(
    footage: Footage, frames: Sequence[tuple[str, int]], asker: Asker
) -> list[FrameOutlook]:
    """Each frame is a game's id and a `seq`."""
    require_not_playing(footage.tournament.deal.seed, footage.viewer)
    entries = footage.tournament.entries.filter(game__in=[game for game, _ in frames])
    films = films_of([*entries.values_list("game", flat=True)])
    for game, seq in frames:
        if game not in films or seq >= len(films[game].states):
            raise NotFound(f"This tournament has no frame {game}.{seq}.")
    positions = [Position.of(films[game].states[seq].game) for game, seq in frames]
    outlooks = outlooks_of(positions, asker, footage.tournament.id)
    return [
        FrameOutlook(game, Outlook.of(seq, outlook))
        for (game, seq), outlook in zip(frames, outlooks, strict=True)
    ]
