"""When a game may be searched. The stock stays shut while a tournament is playing its deal."""

from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from common import prepared
from common.errors import NotOpen, Sealed
from games.models import Game
from games.selectors import require_cards
from tournaments.models import Tournament


def require_reviewable(game: Game, viewer: int | None) -> None:
    """A review knows no more than the game's replay shows, so it need not wait for the close."""
    require_cards(game, viewer)
    if game.is_playing:
        raise NotOpen("A game can be reviewed once it has ended.")


def require_analysable(game: Game) -> None:
    if not game.deal.is_public:
        raise Sealed("This deal can be analysed once its tournament has closed.")
    require_no_tournament_on(game)
    if game.is_playing:
        raise NotOpen("A game can be analysed once it has ended.")


def is_analysable(game: Game) -> bool:
    try:
        require_analysable(game)
    except (Sealed, NotOpen):
        return False
    return True


def require_no_tournament_on(game: Game) -> None:
    if tournaments_on(game.deal.seed, game.created_at):
        raise Sealed("A tournament is being played on this deal. Come back when it has closed.")


@prepared.instances("deal")
def tournaments_on(seed: str, created_by: datetime) -> QuerySet[Tournament]:
    """A seed that a host chose is public, so anyone can practise or host on it meanwhile.

    Hosting takes nothing away that people had: help in an earlier game, or on a past deal.
    """
    same_deal = Tournament.objects.filter(deal__seed=seed)
    was_past = Exists(same_deal.filter(closed_at__lte=OuterRef("created_at")))
    return same_deal.unfinished().filter(~was_past, created_at__lte=created_by)


def is_advice_withheld(game: Game) -> bool:
    """Or an entrant could set up any position beside the tournament, and have it reviewed."""
    running = tournaments_on(game.deal.seed, game.created_at)
    return any(each.id != game.deal_id for each in running)
