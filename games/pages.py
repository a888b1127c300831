"""The game page, the lesson, and the way into a practice game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from accounts.services import ensure_player
from common.errors import Invalid
from games import lesson, selectors, services
from games.api.serializers import NewGameSerializer, present_game
from manx.cards import RANKS
from manx.rulesets import MANX, RULESETS, Ruleset


def rule_tables(ruleset: Ruleset) -> dict[str, Any]:
    """What the browser needs to forecast a move: `RuleTables` in forecast.js."""
    bases = {
        rank: "".join(RANKS[base] for base in ruleset.base_ranks(card))
        for card, rank in enumerate(RANKS)
    }
    return {"bases": bases, "runs_in_suit": ruleset.runs_in_suit}


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    """Play, watch or replay, as fits the viewer.

    Slots get `game` (the model, whose `frame` and seed are secret), `shown` (the API's Game, as
    this viewer may see it), `frame` (its frame) and `is_player`.
    """
    game = selectors.get_game(game_id)
    shown = present_game(game, request.user.pk)
    is_player = game.player_id == request.user.pk
    open_mode = "play" if is_player and game.is_playing else "watch"
    context = {
        "game": game,
        "shown": shown,
        "frame": shown["frame"],
        "is_player": is_player,
        "mode": open_mode if shown["frame"]["board"] else "sealed",
        "difficulty": request.session.get("difficulty", ""),
        "rules": rule_tables(RULESETS[game.ruleset]),
    }
    return render(request, "games/game.html", context)


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return render(
        request, "games/learn.html", {"steps": lesson.steps(), "rules": rule_tables(MANX)}
    )


@require_http_methods(["GET", "POST"])
def play(request: HttpRequest) -> HttpResponse:
    """Start a practice game, as a new guest if need be."""
    if request.method == "GET":
        return redirect("/")
    filled_in = {name: text for name, text in request.POST.items() if str(text).strip()}
    form = NewGameSerializer(data=filled_in)
    if not form.is_valid():
        field, problems = next(iter(form.errors.items()))
        raise Invalid.at(field, problems[0])
    game = services.start_practice(player=ensure_player(request), **form.validated_data)
    if "seed" not in form.validated_data:
        request.session["difficulty"] = form.validated_data["difficulty"]  # For "New deal".
    return redirect(game)
