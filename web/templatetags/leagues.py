from django import template

from clubs.league.selectors import next_event

register = template.Library()
register.filter(next_event)
