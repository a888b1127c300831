"""What the templates in other apps' slots need to know."""

from django import template

from analysis import selectors
from analysis.api.serializers import present_deal
from games.models import Game
from tournaments.models import Tournament

register = template.Library()

register.simple_tag(present_deal, name="deal_of")
register.simple_tag(selectors.best_rival)
register.simple_tag(selectors.known_appraisal)


@register.simple_tag(takes_context=True)
def own_game(context: template.Context, tournament: Tournament) -> Game | None:
    viewer = context["request"].user.pk
    games = Game.objects.select_related("deal").filter(deal=tournament.id)
    return games.filter(player=viewer).first() if viewer else None
