"""The big screen. It follows a series from round to round, and shows no sealed card to anyone."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments import rooms, schedule, selectors
from tournaments.admission import admission_to
from tournaments.models import Status
from tournaments.standings import Field
from web.rooms.doors import invitation_for
from web.tournaments.podium import podium

_NAMES = 60
_ROWS = 8


@require_safe
def screen(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = rooms.latest_round(schedule.open_or_get(tournament_id))
    admission = admission_to(tournament, request.user)
    context: dict[str, Any] = {
        "tournament": tournament,
        "admission": admission,
        "invitation": invitation_for(request, admission),
    }
    if tournament.status == Status.UPCOMING:
        context["arrivals"] = rooms.latest_arrivals(tournament, _NAMES)
    elif tournament.is_final:
        field = Field(tournament)
        leaders = field.page().results
        context |= {
            "podium": podium(field, leaders),
            "leaders": [each for each in leaders[:_ROWS] if each.rank],
            "totals": tournament.round > 1 and selectors.running_totals(tournament)[:_ROWS],
        }
    elif tournament.has_lobby:
        context["deadline"] = tournament.starts_at + tournament.time_allowed
    return render(request, "rooms/screen.html", context)
