"""What templates need to know of tournaments."""

from django import template

from tournaments.admission import Admission
from tournaments.models import Status, Tournament
from web.tournaments import words

register = template.Library()
register.filter(words.span)
register.filter(words.stopwatch)
register.filter(words.count_of)


@register.filter
def undo_words(policy: str) -> str:
    return words.UNDO_POLICIES[policy]


@register.filter
def round_query(tournament: Tournament) -> str:
    """What keeps a link at this round once there is a later one."""
    return f"?round={tournament.round}" if tournament.next_round else ""


@register.filter
def round_url(tournament: Tournament) -> str:
    return tournament.get_absolute_url() + round_query(tournament)


@register.filter
def version(admission: Admission) -> str:
    """Changes whenever what the visitor can do does. For `data-version`: see refresh.js."""
    tournament, game = admission.tournament, admission.game
    facts = (
        tournament.id,
        tournament.status,
        tournament.next_round,
        tournament.entry_ends_at <= admission.now,
        tournament.is_final and tournament.head,
        game and game.status,
        admission.may_enter,
        admission.removed,
    )
    return " ".join(map(str, facts))


@register.filter
def needs_account(admission: Admission) -> bool:
    """Is an account all that the visitor lacks to enter, now or at the start?"""
    tournament, player = admission.tournament, admission.player
    return (
        (player is None or player.is_guest)
        and not tournament.allow_guests
        and tournament.status in (Status.UPCOMING, Status.OPEN)
        and admission.now < tournament.entry_ends_at
    )
