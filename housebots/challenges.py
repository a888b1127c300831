"""Playing an ended game's deal against it."""

from accounts.models import User
from common.errors import Forbidden, NotOpen, Sealed
from games.history import history_of
from games.models import Game
from games.selectors import require_start
from games.services import start_practice


def require_open_to_challenge(game: Game) -> None:
    if not game.deal.is_public:
        require_start(game)
        raise Sealed("This game can be challenged once its tournament has closed.")
    if game.par:
        raise Forbidden("A puzzle is only an ending, so it cannot be challenged.")
    if game.is_playing:
        raise NotOpen("A game can be challenged once it has ended.")


def take_on(*, rival: Game, player: User) -> Game:
    """On equal terms: the same rules, the same undo, and from where the rival began."""
    require_open_to_challenge(rival)
    return start_practice(
        player=player,
        seed=rival.deal.seed,
        ruleset=rival.ruleset,
        undo=rival.undo,
        private=rival.private,
        opening=history_of(rival.id).origin.terms.opening,
        rival=rival.id,
    )
