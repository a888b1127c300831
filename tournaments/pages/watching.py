"""A tournament's page, and its wall of boards."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from common.errors import NotFound
from manx.game import Status
from tournaments import admission, selectors
from tournaments.models import Tournament
from tournaments.pages.words import result_to_share
from tournaments.standings import Field

_PODIUM = 3


@require_safe
def detail(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """A link to any round shows the latest, unless `?round=` asks for another."""
    linked = selectors.get_tournament(tournament_id)
    if linked.id != tournament_id:
        return redirect(linked)
    rounds = list(selectors.rounds_of(linked))
    tournament = _chosen(rounds, request.GET.get("round"))

    field = Field(tournament)
    page, me = field.page(), field.of(request.user.pk)
    link = request.build_absolute_uri(reverse("tournaments:detail", args=[tournament.series]))
    first_page = {"results": page.results, "me": me}
    context: dict[str, Any] = {
        "tournament": tournament,
        "position": admission.position(tournament, request.user),
        "standings": msgspec.to_builtins(selectors.overview(field) | first_page),
        "link": link,
    }
    if len(rounds) > 1:
        context |= {"rounds": rounds, "totals": selectors.running_totals(tournament)}
    if tournament.is_final:
        context["podium"] = [each for each in page.results[:_PODIUM] if each.rank]
    if me and me.rank and me.status != Status.PLAYING:
        context["result"] = result_to_share(tournament, me, ranked=sum(field.spread), link=link)
    return render(request, "tournaments/detail.html", context)


@require_safe
def wall(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Left open on a club's screen, it follows the series from round to round."""
    linked = selectors.get_tournament(tournament_id)
    tournament = _chosen(list(selectors.rounds_of(linked)), request.GET.get("round"))
    context = {"tournament": tournament, "position": admission.position(tournament, request.user)}
    return render(request, "tournaments/wall.html", context)


def _chosen(rounds: list[Tournament], number: str | None) -> Tournament:
    if number is None:
        return rounds[-1]
    for tournament in rounds:
        if str(tournament.round) == number:
            return tournament
    raise NotFound("This tournament has no such round.")
