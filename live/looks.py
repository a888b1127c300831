"""What the hub reads of games: many watchers' questions, answered with a few queries."""

from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from common.clock import utc_now
from common.errors import NotFound, Refusal
from deals.selectors import passes_among
from deals.visibility import DealKind, Secrecy, sees_cards
from games import selectors, store
from games.history import histories
from games.models import Game
from journal.events import Unreadable, apart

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


def take_looks(looks: Sequence[Look]) -> list[Sight | Refusal]:
    rows = Game.objects.filter(id__in={look.game for look in looks}).values_list(
        "id", "head", "frame", "player", "deal", "deal__kind", "deal__opens_at", "deal__revealed"
    )
    games = {row[0]: _Row(*row[1:5], Secrecy(*row[5:])) for row in rows}
    found = [(look, games[look.game]) for look in looks if look.game in games]

    sealed = [(look, row) for look, row in found if row.secrecy.kind == DealKind.SEALED]
    passes = passes_among(
        {row.deal for _, row in sealed}, {look.viewer for look, _ in sealed if look.viewer}
    )
    told = apart(histories, {look.game for look, row in found if _needs_replay(look, row.head)})

    @cache
    def replay(game: str, after: int) -> list[str]:
        if isinstance(history := told[game], Unreadable):
            raise history
        return list(islice(selectors.frames_of(history, after=after), MAX_FRAMES))

    now = utc_now()
    sights: dict[Look, Sight | Refusal] = {}
    for look, (head, latest, owner, deal, secrecy) in found:
        has_pass = (deal, look.viewer) in passes
        sees = sees_cards(secrecy, owner=owner, viewer=look.viewer, has_pass=has_pass, now=now)
        try:
            frames = replay(look.game, look.after) if _needs_replay(look, head) else [latest]
            sights[look] = Sight(owner, deal, secrecy, sees, latest, frames)
        except Unreadable as error:
            sights[look] = error
    return [sights.get(look) or NotFound(selectors.NO_SUCH_GAME) for look in looks]


def heads_of(game_ids: Sequence[str]) -> list[int]:
    heads = store.heads(game_ids)
    return [heads.get(game_id, -1) for game_id in game_ids]


class _Row(NamedTuple):
    head: int
    frame: str
    owner: int
    deal: str
    secrecy: Secrecy


def _needs_replay(look: Look, head: int) -> bool:
    return look.after is not None and look.after < head - 1
