"""What changes games."""

import logging
from collections.abc import Iterable
from datetime import datetime
from itertools import islice

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from common import bus
from common.clock import now_ms, to_ms
from common.errors import Finished, Forbidden, Refusal
from common.ids import new_id
from games import dealing, limits, referee, selectors, store
from games.events import Terms
from games.models import Deal, Game, Pass
from games.notices import DealNews, deal_notice
from games.state import Origin, Play, Stop, start
from games.visibility import DealKind
from manx.game import Status, UndoPolicy
from manx.rulesets import MANX

logger = logging.getLogger(__name__)

_STOPS_PER_COMMIT = 200  # Short transactions: on SQLite, every move waits for them.


def start_practice(
    *,
    player: User,
    seed: str | None = None,
    difficulty: str = dealing.ANY,
    ruleset: str = MANX.name,
    undo: str = UndoPolicy.FREE,
    private: bool = False,
) -> Game:
    limits.NEW_GAMES.spend(player.pk)
    seed = dealing.practice_seed(player=player, seed=seed, ruleset=ruleset, difficulty=difficulty)
    with transaction.atomic():
        deal = Deal.objects.create(
            id=new_id(),
            kind=DealKind.PRACTICE,
            seed=seed,
            seed_is_secret=False,
            opens_at=timezone.now(),
            private=private,
        )
        return start_game(deal=deal, player=player, ruleset=ruleset, undo=undo)


def start_game(
    *,
    deal: Deal,
    player: User,
    ruleset: str,
    undo: str,
    created_at: datetime | None = None,
    started_at: datetime | None = None,
    deadline: datetime | None = None,
) -> Game:
    """The clock runs from `started_at`, by default now. One game for each player and deal."""
    created_ms = now_ms() if created_at is None else to_ms(created_at)
    terms = Terms(
        player=player.pk,
        deal=deal.id,
        ruleset=ruleset,
        undo=UndoPolicy(undo),
        starts_ms=created_ms if started_at is None else to_ms(started_at),
        deadline_ms=None if deadline is None else to_ms(deadline),
    )
    is_shared = deal.kind != DealKind.PRACTICE
    origin = Origin(new_id() if is_shared else deal.id, terms, deal.kind, created_ms)
    game = store.begin(start(origin, deal.seed), deal)
    game.player = player
    if is_shared:
        bus.publish_on_commit(deal_notice(deal.id))
    return game


def play_move(*, game_id: str, player_id: int, seq: int, move: str) -> str:
    """The encoded frame, once its event is committed. Sent again, it stores nothing."""
    limits.MOVES.spend(player_id)
    [outcome] = referee.settle([Play(game_id, player_id, seq, move, now_ms())])
    if isinstance(outcome, Refusal):
        raise outcome
    if isinstance(outcome, referee.Repeated):
        return selectors.frame_at(game_id, seq)
    return outcome.frame


def stop_games(game_ids: Iterable[str]) -> None:
    """End these games by the clock, at their deadlines or now. One that fails blocks no other."""
    remaining = iter(game_ids)
    while commands := [Stop(game, now_ms()) for game in islice(remaining, _STOPS_PER_COMMIT)]:
        for command, outcome in zip(commands, referee.settle(commands), strict=True):
            if isinstance(outcome, Refusal) and not isinstance(outcome, Finished):
                logger.error("Game %s could not be ended: %s", command.game, outcome.detail)


def end_overdue_games() -> None:
    overdue = Game.objects.filter(status=Status.PLAYING, deadline__lte=timezone.now())
    stop_games(list(overdue.values_list("id", flat=True)))


@transaction.atomic
def set_private(*, game: Game, private: bool) -> None:
    if game.deal.kind != DealKind.PRACTICE:
        raise Forbidden("A tournament's game is as private as its tournament.")
    game.private = game.deal.private = private
    game.deal.save(update_fields=["private"])
    game.save(update_fields=["private"])


def grant_waiver_pass(*, deal_id: str, player_id: int) -> None:
    Pass.objects.get_or_create(
        deal_id=deal_id, player_id=player_id, defaults={"reason": Pass.Reason.WAIVED}
    )
    bus.publish_on_commit(deal_notice(deal_id, DealNews(passes=[player_id])))


def reveal_deal(*, deal_id: str) -> None:
    """Make its seed and all its games public."""
    Deal.objects.filter(id=deal_id).update(revealed=True)
    bus.publish_on_commit(deal_notice(deal_id, DealNews(revealed=True)))
