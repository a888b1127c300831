from typing import Any

from django import template
from django.template.context import RequestContext

from tournaments import rooms
from tournaments.models import Tournament
from web.rooms.doors import usher_for

register = template.Library()


@register.inclusion_tag("rooms/earshot.html", takes_context=True)
def within_earshot_of(context: RequestContext, tournament: Tournament | None) -> dict[str, Any]:
    """For a page that players read between a room's rounds, and that follows no tournament."""
    request = context.request
    if not (tournament and tournament.host_starts and request.user.is_authenticated):
        return {}
    if not rooms.has_just_played(tournament, request.user):
        return {}
    latest = rooms.latest_round(tournament)
    return {"tournament": latest, "usher": usher_for(request, latest)}
