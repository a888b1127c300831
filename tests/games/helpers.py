from datetime import timedelta

import msgspec
from django.utils import timezone

from common.ids import new_id
from games import services, store
from games.models import Deal
from games.visibility import DealKind


def shared_deal(kind=DealKind.SEALED, seed="manx", opens_in=0, **fields):
    opens_at = timezone.now() + timedelta(seconds=opens_in)
    return Deal.objects.create(
        id=new_id(), kind=kind, seed=seed, seed_is_secret=True, opens_at=opens_at, **fields
    )


def enter(deal, player, clock=600):
    start = deal.opens_at if deal.kind == DealKind.RACE else timezone.now()
    return services.start_game(
        deal=deal,
        player=player,
        ruleset="manx",
        undo="to-last-deal",
        started_at=start,
        deadline=start + timedelta(seconds=clock),
    )


def play(game, *moves):
    """Play on from the game's head, and return the last frame."""
    head = store.stored_heads([game.id])[game.id]
    for seq, move in enumerate(moves, head + 1):
        frame = services.play_move(game_id=game.id, player_id=game.player_id, seq=seq, move=move)
    return msgspec.json.decode(frame)
