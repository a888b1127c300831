from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.models import Game
from tournaments import admission
from tournaments.admission import Position
from tournaments.models import Status, Tournament
from tournaments.pages import words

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
def version(position: Position) -> str:
    """Changes whenever what the visitor can do does. For `data-version`: see refresh.js."""
    tournament, game = position.tournament, position.game
    facts = (
        tournament.id,
        tournament.status,
        tournament.next_round,
        tournament.entry_ends_at <= position.now,
        tournament.is_final and tournament.head,
        game and game.status,
        position.may_enter,
        position.removed,
    )
    return " ".join(map(str, facts))


@register.filter
def needs_account(position: Position) -> bool:
    """Is an account all that the visitor lacks to enter, now or at the start?"""
    tournament, player = position.tournament, position.player
    return (
        (player is None or player.is_guest)
        and not tournament.allow_guests
        and tournament.status in (Status.UPCOMING, Status.OPEN)
        and position.now < tournament.entry_ends_at
    )


@register.simple_tag
def position_beside(game: Game, viewer: User | AnonymousUser) -> Position:
    """The viewer's position in the tournament that `game` is part of."""
    return admission.position(game.deal.tournament, viewer)
