from django import template

from analysis.puzzle_record import next_par, outcome_of

register = template.Library()
register.filter("puzzle_outcome", outcome_of)
register.filter("next_par", next_par)
