"""A schedule's days as people say them."""

from calendar import day_name
from collections.abc import Sequence

from django.utils.text import get_text_list

_USUAL = {(1, 2, 3, 4, 5, 6, 7): "Every day", (1, 2, 3, 4, 5): "Weekdays", (6, 7): "Weekends"}


def days_words(weekdays: Sequence[int]) -> str:
    names = [f"{day_name[weekday - 1]}s" for weekday in weekdays]
    return _USUAL.get(tuple(weekdays)) or str(get_text_list(names, "and"))
