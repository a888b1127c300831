from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.services import ensure_player
from games.shapes import show_games
from housebots.services import start_quick_tournament
from tournaments import schedule
from tournaments.admission import admission_to
from web.lobby import selectors
from web.lobby.diagrams import DIAGRAMS

_FEATURED = 8


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    daily = admission_to(schedule.todays_daily(), request.user)
    race = admission_to(schedule.current_race() or schedule.next_race(), request.user)
    in_hand = selectors.games_in_hand(request.user.pk)
    context = {
        "daily": daily,
        "race": race,
        "in_hand": [game for game in in_hand if game not in (daily.game, race.game)],
        "featured": _featured(request),
    }
    return render(request, "lobby/home.html", context)


@require_POST
def quick_tournament(request: HttpRequest) -> HttpResponse:
    return redirect(start_quick_tournament(host=ensure_player(request)))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/rules.html", {"diagrams": DIAGRAMS})


@require_safe
def tv(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/tv.html", {"featured": _featured(request)})


@require_safe
def featured(request: HttpRequest) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(_featured(request)), "application/json")


def _featured(request: HttpRequest) -> dict[str, Any]:
    games = selectors.featured_games(request.user.pk, count=_FEATURED)
    return {"url": reverse("lobby:featured"), "results": show_games(games, request.user.pk)}
