from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.services import ensure_player
from games.api.serializers import present_games
from lobby import selectors, services
from lobby.diagrams import DIAGRAMS
from tournaments import admission, schedule

_FEATURED = 8


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    daily = admission.position(schedule.todays_daily(), request.user)
    race = admission.position(schedule.current_race() or schedule.next_race(), request.user)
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
    return redirect(services.start_quick_tournament(host=ensure_player(request)))


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/rules.html", {"diagrams": DIAGRAMS})


@require_safe
def tv(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/tv.html", {"featured": _featured(request)})


@require_safe
def featured(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_featured(request))


def _featured(request: HttpRequest) -> dict[str, Any]:
    games = selectors.featured_games(request.user.pk, count=_FEATURED)
    return {"url": reverse("lobby:featured"), "results": present_games(games, request.user.pk)}
