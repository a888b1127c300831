from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from players import selectors
from web.players import graph

GAMES_PER_PAGE = 20


@require_safe
def player(request: HttpRequest, username: str) -> HttpResponse:
    player = selectors.get_player(username)
    profile = selectors.profile(player)
    history = Paginator(selectors.history_of(player), GAMES_PER_PAGE)
    context = {
        "profile": profile,
        "player": player,
        "played": profile.tournaments.games + profile.practice.games,
        "won": profile.tournaments.wins + profile.practice.wins,
        "graph": graph.plot(profile.ratings) if profile.ratings else None,
        "games": history.get_page(request.GET.get("page")),
    }
    return render(request, "players/player.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    leaders = selectors.top_rated()
    me = selectors.place_of(request.user) if isinstance(request.user, User) else None
    rows = leaders if me is None or me in leaders else [*leaders, me]
    return render(request, "players/leaderboard.html", {"leaders": rows, "me": me})
