"""What the game page shows of the room that its game is played in."""

from typing import NamedTuple

from django.http import HttpRequest

from games.models import Game
from tournaments.admission import Admission, admission_to
from web.invitations import Invitation
from web.rooms.doors import Usher, invitation_for, usher_for


class Seat(NamedTuple):
    admission: Admission
    usher: Usher | None
    invitation: Invitation | None
    """For a host who has no other screen to show it on."""


def seat_at(request: HttpRequest, game: Game) -> Seat | None:
    if not (game.tournament_id and (tournament := game.deal.tournament).host_starts):
        return None
    admission = admission_to(tournament, request.user)
    invites = admission.is_host and tournament.awaits_host
    return Seat(
        admission,
        usher_for(request, tournament, on_game=game.id),
        invitation_for(request, admission) if invites else None,
    )
