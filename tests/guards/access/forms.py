"""The forms of a page, and what a browser would send for each of their buttons."""

from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urljoin


class Form(NamedTuple):
    action: str
    fields: dict[str, str]


def forms_in(html, address):
    reader = _Reader()
    reader.feed(html)
    return [Form(urljoin(address, action), fields) for action, fields in reader.found]


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []
        self.action = self.fields = self.select = None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        kind, name = given.get("type"), given.get("name")
        if tag == "form" and given.get("method") == "post":
            self.action, self.fields = given.get("action", ""), {}
        elif self.fields is None:
            return
        elif kind == "submit" or (tag == "button" and kind is None):
            self.found.append((given.get("formaction", self.action), self.fields))
        elif tag == "input" and name and (kind not in ("checkbox", "radio") or "checked" in given):
            self.fields[name] = given.get("value", "on" if kind == "checkbox" else "")
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = given.get("value", "")

    def handle_endtag(self, tag):
        if tag == "form":
            self.fields = None
