"""When the solver may be used on a game: never on a deal that a tournament is still playing."""

from common.errors import NotOpen, Sealed
from games.models import Game
from tournaments.models import Status, Tournament


def require_analysable(game: Game) -> None:
    if game.tournament_id is None:
        require_no_tournament_on(game)
    elif not game.deal.revealed:
        raise Sealed("This deal can be analysed once its tournament has closed.")
    if game.is_playing:
        raise NotOpen("A game can be analysed once it has ended.")


def require_no_tournament_on(game: Game) -> None:
    """A seed that a host chose is public, so anyone can start a practice game on it.

    Hosting takes nothing away that people had: help in an earlier game, or on a past deal.
    """
    same_deal = Tournament.objects.filter(deal__seed=game.deal.seed)
    if (
        same_deal.unfinished().filter(created_at__lte=game.created_at).exists()
        and not same_deal.with_status(Status.FINAL).exists()
    ):
        raise Sealed("A tournament is being played on this deal. Come back when it has closed.")
