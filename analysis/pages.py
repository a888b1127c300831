from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.services import ensure_player
from analysis import access, retries, reviews, selectors
from analysis.api.serializers import AnalysisSerializer, RetrySerializer, present_comparison
from analysis.models import Analysis
from common.errors import Invalid
from games.pages import rule_tables
from games.selectors import get_game
from manx.rulesets import RULESETS


@require_http_methods(["GET", "HEAD", "POST"])
def analysis(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    access.require_reviewable(game)
    if request.method == "POST":
        reviews.request_analysis(game=game, player=ensure_player(request))
        return redirect("analysis:analysis", game.id)
    asked = Analysis.objects.filter(game=game).first()
    context = {
        "game": game,
        "rules": rule_tables(RULESETS[game.ruleset]),
        "appraisal": selectors.known_appraisal(game),
        "data": {"game": game.id, "analysis": asked and AnalysisSerializer(asked).data},
    }
    return render(request, "analysis/analysis.html", context)


@require_POST
def retry(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    access.require_reviewable(game)
    position = RetrySerializer(data=request.POST)
    if not position.is_valid():
        raise Invalid("Choose the position to play on from.")
    player = ensure_player(request)
    return redirect(retries.try_again(game=game, player=player, **position.validated_data))


@require_safe
def comparison(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    rival = selectors.rival_of(game, request.GET.get("rival"))
    context = {
        "game": game,
        "rival": rival,
        "games": [game, rival],
        "rules": rule_tables(RULESETS[game.ruleset]),
        "data": present_comparison(game, rival, request.user.pk),
    }
    return render(request, "analysis/comparison.html", context)
