from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import User
from common.errors import Forbidden, Invalid
from housebots import services
from housebots.api.serializers import InvitationSerializer
from housebots.roster import NAMES
from tournaments.selectors import get_tournament


@require_POST
def invite(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = get_tournament(tournament_id)
    if not isinstance(request.user, User):
        raise Forbidden("Sign in as the tournament's host to invite house bots.")
    wish = InvitationSerializer(data=request.POST)
    if not wish.is_valid():
        raise Invalid(f"Invite from 1 to {len(NAMES)} house bots.")
    services.invite_as_host(tournament=tournament, host=request.user, **wish.validated_data)
    return redirect(tournament)
