"""A refusal given before any view, without the database."""

import msgspec
from django.http import HttpResponse
from django.template.loader import render_to_string

from common.errors import Refusal


def turn_away(path: str, refusal: Refusal) -> HttpResponse:
    body: bytes | str
    if path.startswith("/api/"):
        body, kind = msgspec.json.encode(refusal.as_dict()), "application/json"
    else:
        templates = [f"{refusal.status}.html", "400.html"]
        body, kind = render_to_string(templates, {"detail": refusal.detail}), None
    return HttpResponse(body, kind, refusal.status, headers=refusal.headers)
