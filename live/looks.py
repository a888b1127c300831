"""What the hub reads of games: many watchers' questions, answered with a few queries."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from django.utils import timezone

from games import selectors, store
from games.models import Game
from games.visibility import DealKind, Secrecy, sees_cards

MAX_FRAMES = 400
"""In one answer. A longer replay comes in parts, as fast as its watcher takes them."""


class Look(NamedTuple):
    game: str
    viewer: int | None = None
    after: int | None = None


class Sight(NamedTuple):
    owner: int
    deal: str
    secrecy: Secrecy
    sees_cards: bool
    latest: str
    frames: Sequence[str]
    """Those past `after`, or else the latest. All have their cards, whoever asked."""


def take_looks(looks: Sequence[Look]) -> list[Sight | None]:
    """`None` where there is no such game."""
    rows = Game.objects.filter(id__in={look.game for look in looks}).values_list(
        "id", "head", "frame", "player", "deal", "deal__kind", "deal__opens_at", "deal__revealed"
    )
    games = {row[0]: _Row(*row[1:5], Secrecy(*row[5:])) for row in rows}
    found = [(look, games[look.game]) for look in looks if look.game in games]

    sealed = [(look, row) for look, row in found if row.secrecy.kind == DealKind.SEALED]
    passes = selectors.passes_among(
        {row.deal for _, row in sealed}, {look.viewer for look, _ in sealed if look.viewer}
    )
    histories = store.histories({look.game for look, row in found if _needs_replay(look, row)})

    @cache
    def replay(game: str, after: int) -> list[str]:
        return list(islice(selectors.frames_of(histories[game], after=after), MAX_FRAMES))

    now = timezone.now()
    sights = {}
    for look, row in found:
        has_pass = (row.deal, look.viewer) in passes
        sights[look] = Sight(
            row.owner,
            row.deal,
            row.secrecy,
            sees_cards(
                row.secrecy, owner=row.owner, viewer=look.viewer, has_pass=has_pass, now=now
            ),
            row.frame,
            replay(look.game, look.after) if _needs_replay(look, row) else [row.frame],
        )
    return [sights.get(look) for look in looks]


def heads_of(game_ids: Sequence[str]) -> list[int]:
    heads = store.stored_heads(game_ids)
    return [heads.get(game_id, -1) for game_id in game_ids]


class _Row(NamedTuple):
    head: int
    frame: str
    owner: int
    deal: str
    secrecy: Secrecy


def _needs_replay(look: Look, row: _Row) -> bool:
    return look.after is not None and look.after < row.head - 1
