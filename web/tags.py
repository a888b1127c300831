"""What every template may use."""

import msgspec
from django import template
from django.contrib.auth.models import AnonymousUser
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join, json_script

from accounts.models import User
from tournaments.models import Tournament
from web.assets import assets

register = template.Library()


@register.simple_tag
def module(name: str) -> str:
    """A script, with its imports announced so that they come together and not level by level."""
    needed = [(static(each),) for each in assets().needed_by(name)]
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', needed)
    return format_html('<script type="module" src="{}"></script>{}', static(name), preloads)


@register.filter
def page_data(value: object, element_id: str | None = None) -> str:
    """`json_script` for shapes. A script reads it with `pageData`."""
    return json_script(msgspec.to_builtins(value), element_id)


@register.filter
def game_of(tournament: Tournament, user: User | AnonymousUser) -> str:
    """The id of their game in it, if any. For a page that has no admission to ask."""
    if not isinstance(user, User):
        return ""
    return tournament.entries.filter(player=user).values_list("game", flat=True).first() or ""
