from typing import Any

from django import template

from housebots import services
from housebots.roster import NAMES
from tournaments.models import Tournament

register = template.Library()


@register.simple_tag(takes_context=True)
def invitations(context: template.Context, tournament: Tournament) -> dict[str, Any] | None:
    """For a host who may invite house bots: those invited, and the next count to ask for."""
    viewer = context["request"].user.pk
    if not viewer or viewer != tournament.host_id or services.invitation_refusal(tournament):
        return None
    invited = services.invited_to(tournament)
    return {"bots": invited, "one_more": len(invited) + 1 if len(invited) < len(NAMES) else None}
