"""The list of lessons, and each of the five."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from analysis.puzzle_record import count_solved, next_par
from manx.puzzles import PARS


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "pars": PARS,
        "par": next_par(request.user.pk),
        "solved": count_solved(request.user.pk),
    }
    return render(request, "learning/index.html", context)
