"""What every template may use."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from django import template
from django.contrib.auth.models import AnonymousUser
from django.contrib.humanize.templatetags import humanize
from django.template import defaulttags
from django.template.base import FilterExpression, Parser, Token
from django.templatetags.static import do_static, static
from django.utils.html import format_html, format_html_join, json_script

from accounts.models import User
from tournaments.admission import entry_of
from tournaments.models import Tournament
from web.assets import assets

register = template.Library()


_MAX_REMEMBERED = 500


class _Remembered(template.Node):
    """Stands for a tag whose output follows from its arguments alone."""

    def __init__(self, node: template.Node, arguments: list[FilterExpression]) -> None:
        self._node, self._arguments = node, arguments
        self._outputs: dict[tuple[str, ...], str] = {}

    def render(self, context: template.Context) -> str:
        key = tuple([str(each.resolve(context)) for each in self._arguments])
        if (output := self._outputs.get(key)) is None:
            if len(self._outputs) >= _MAX_REMEMBERED:
                self._outputs.clear()
            output = self._outputs[key] = self._node.render(context)
        return output


def _remember(name: str, tag: Callable[[Parser, Token], template.Node]) -> None:
    @register.tag(name)
    def compiled(parser: Parser, token: Token) -> template.Node:
        node, (_, *words) = tag(parser, token), token.split_contents()
        if "as" in words or any("=" in word for word in words):
            return node
        return _Remembered(node, list(map(parser.compile_filter, words)))


# Every page has dozens of links, and Django works each out afresh.
_remember("url", defaulttags.url)
_remember("static", do_static)


@register.filter(is_safe=True)
def intcomma(value: Any) -> str:
    """Django's own looks up a locale for each number."""
    return f"{value:,}" if type(value) is int else humanize.intcomma(value)


@register.simple_tag
@cache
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
    entry = entry_of(tournament, user.pk) if isinstance(user, User) else None
    return entry.game_id if entry else ""
