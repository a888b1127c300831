"""What the hub reads of games: many watchers' questions, answered with a few queries."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from common import prepared
from common.clock import utc_now
from common.errors import NotFound, Refusal
from deals.selectors import passes_among
from deals.visibility import DealKind, Secrecy, sees_cards
from games import selectors, store
from games.models import Game


class Look(NamedTuple):
    game: str
    viewer: int | None = None


class Sight(NamedTuple):
    owner: int
    deal: str
    secrecy: Secrecy
    sees_cards: bool
    latest: str
    """With its cards, whoever asked."""
    ruleset: str
    seed: str


@prepared.rows
def _rows_of(game_ids: set[str]) -> QuerySet[Game, tuple[Any, ...]]:
    return Game.objects.filter(id__in=game_ids).values_list(
        *("id", "frame", "player", "deal", "ruleset", "deal__seed"),
        *("deal__kind", "deal__opens_at", "deal__revealed"),
    )


def take_looks(looks: Sequence[Look]) -> list[Sight | Refusal]:
    rows = _rows_of({look.game for look in looks})
    games = {row[0]: _Row._make((*row[1:6], Secrecy(*row[6:]))) for row in rows}
    found = [(look, games[look.game]) for look in looks if look.game in games]

    sealed = [(look, row) for look, row in found if row.secrecy.kind == DealKind.SEALED]
    passes = passes_among(
        {row.deal for _, row in sealed}, {look.viewer for look, _ in sealed if look.viewer}
    )

    now = utc_now()
    sights: dict[Look, Sight] = {}
    for look, (latest, owner, deal, ruleset, seed, secrecy) in found:
        has_pass = (deal, look.viewer) in passes
        sees = sees_cards(secrecy, owner=owner, viewer=look.viewer, has_pass=has_pass, now=now)
        sights[look] = Sight(owner, deal, secrecy, sees, latest, ruleset, seed)
    return [sights.get(look) or NotFound(selectors.NO_SUCH_GAME) for look in looks]


def heads_of(game_ids: Sequence[str]) -> list[int]:
    heads = store.heads(game_ids)
    return [heads.get(game_id, -1) for game_id in game_ids]


class _Row(NamedTuple):
    frame: str
    owner: int
    deal: str
    ruleset: str
    seed: str
    secrecy: Secrecy
