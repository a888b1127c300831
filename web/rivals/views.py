
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.services import ensure_player
from common.errors import Invalid
from deals.models import RULESET_NAMES
from games.models import Game
from games.selectors import get_game
from games.services import start_practice
from housebots import challenges, selectors
from housebots.roster import PACERS


class RaceForm(forms.Form):
    level = forms.IntegerField(min_value=1, max_value=len(PACERS))
    ruleset = forms.ChoiceField(required=False, choices=RULESET_NAMES)
    private = forms.BooleanField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
def race(request: HttpRequest) -> HttpResponse:
    """Meet the pacers, and race one on a new deal, as a new guest if need be."""
    if request.method != "POST":
        user = request.user
        beaten = selectors.strongest_usually_beaten(user) if isinstance(user, User) else None
        suggested = min(beaten.level + 1, len(PACERS)) if beaten else 1
        context = {"pacers": PACERS, "beaten": beaten, "suggested": suggested}
        return render(request, "rivals/race.html", context)
    form = RaceForm(request.POST)
    if not form.is_valid():
        raise Invalid.of({field: str(problems[0]) for field, problems in form.errors.items()})
    terms = {name: value for name, value in form.cleaned_data.items() if value}
    level = terms.pop("level")
    return redirect(start_practice(player=ensure_player(request), pacer=level, **terms))


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    """The link that one sends. It shows no card, and no seed."""
    rival = get_game(game_id)
    challenges.require_open_to_challenge(rival)
    if request.method == "POST":
        return redirect(challenges.take_on(rival=rival, player=ensure_player(request)))
    user = request.user
    tries = user.games.filter(rival=rival.id) if isinstance(user, User) else Game.objects.none()
    context = {
        "game": rival,
        "is_player": rival.player_id == user.pk,
        "name": selectors.chosen_name(rival),
        "from_position": selectors.began_from_position(rival),
        "latest_try": tries.order_by("created_at").last(),
        "link": request.build_absolute_uri(request.path),
    }
    return render(request, "rivals/challenge.html", context)
