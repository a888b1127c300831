"""Who may see the pacers' games. They tell the stock, and a good way to play it."""

from analysis.access import require_no_tournament_on, tournaments_on
from common.clock import utc_now
from common.errors import Forbidden, NotOpen, Sealed
from deals.models import Deal
from deals.selectors import passes_among
from deals.visibility import DealKind, sees_cards
from games.models import Game
from tournaments.models import Status, Tournament

_NO_ACCOUNT = 0
"""The owner of a pacer's game."""


def require_pacers_of_tournament(tournament: Tournament, viewer: int | None) -> None:
    if tournament.outcome == Status.CANCELLED:
        raise Sealed("This tournament was cancelled, so its cards are never shown.")
    if not _sees_pacers(tournament.deal, viewer):
        when = "it has closed" if tournament.is_race else "you have finished, or it has closed"
        raise Sealed(f"The pacers' games in this tournament are hidden until {when}.")
    # Or a host could read them off a five-second tournament on another's chosen seed.
    for other in tournaments_on(tournament.deal.seed, tournament.created_at):
        if other.id != tournament.id and not _sees_pacers(other.deal, viewer):
            raise Sealed("Another tournament is being played on this deal. Come back after it.")


def require_pacers_of_game(game: Game, viewer: int | None) -> None:
    if game.par:
        raise Forbidden("A puzzle is only an ending, so it has no pacers.")
    if game.tournament_id:
        require_pacers_of_tournament(game.deal.tournament, viewer)
    else:
        require_no_tournament_on(game)
    if game.is_playing:
        raise NotOpen("The pacers' games are shown once this game has ended.")


def _sees_pacers(deal: Deal, viewer: int | None) -> bool:
    if deal.kind == DealKind.RACE:  # Its cards are open, but a racer could copy the moves.
        return deal.revealed
    has_pass = viewer is not None and bool(passes_among([deal.id], [viewer]))
    return sees_cards(
        deal.secrecy, owner=_NO_ACCOUNT, viewer=viewer, has_pass=has_pass, now=utc_now()
    )
