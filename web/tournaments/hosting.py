"""Creating a tournament, and its host's controls."""

from contextlib import suppress
from functools import cache

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from accounts.selectors import user_of
from accounts.services import ensure_player
from common.errors import Forbidden, Invalid, NotFound
from housebots.roster import NAMES
from housebots.services import invite_as_host
from tournaments import schedule, selectors, services
from web.refusals import show_in_form
from web.tournaments.actions import Action
from web.tournaments.forms import InvitationForm, TournamentForm


@require_http_methods(["GET", "HEAD", "POST"])
def create(request: HttpRequest) -> HttpResponse:
    is_guest = (user := user_of(request)) is None or user.is_guest
    if request.method != "POST":
        return render(request, "tournaments/create.html", {"fields": _blank_fields(is_guest)})
    form = TournamentForm(request.POST)
    if form.is_valid():
        try:
            return redirect(services.create_tournament(host=ensure_player(request), **form.terms()))
        except (Forbidden, Invalid) as refusal:
            show_in_form(form, refusal)
    return render(request, "tournaments/create.html", {"fields": _fields(form, is_guest)})


def _fields(form: TournamentForm, is_guest: bool) -> str:
    return render_to_string("tournaments/create_fields.html", {"form": form, "is_guest": is_guest})


@cache
def _blank_fields(is_guest: bool) -> str:
    """Django renders a template for each widget and each option, which is most of this page."""
    form = TournamentForm(initial={"private": is_guest, "allow_guests": is_guest})
    return _fields(form, is_guest)


class _ByHost(Action):
    host: User

    def check(self) -> None:
        self.host = services.require_host(self.tournament, self.admission.player)


class Start(_ByHost):
    def act(self) -> HttpResponse:
        services.start(tournament=self.tournament, host=self.host)
        return redirect(self.admission.game or self.tournament)


class Cancel(_ByHost):
    confirmation = "tournaments/confirm/cancel.html"

    def act(self) -> None:
        services.cancel(tournament=self.tournament, host=self.host)


class EndEntry(_ByHost):
    confirmation = "tournaments/confirm/end_entry.html"

    def act(self) -> None:
        services.end_entry(tournament=self.tournament, host=self.host)


class Remove(_ByHost):
    confirmation = "tournaments/confirm/remove.html"

    def get(self, request: HttpRequest) -> HttpResponse:
        with suppress(Invalid, NotFound):
            player = request.GET.get("player", "")
            return self.ask(entry=selectors.latest_entry_of(self.tournament, player))
        return self.ask()

    def act(self) -> None:
        player = self.request.POST.get("player", "")
        try:
            entry = services.remove_entrant(
                tournament=self.tournament, host=self.host, player=player
            )
        except NotFound as refusal:
            messages.error(self.request, refusal.detail)
        else:
            messages.success(self.request, f"You have removed {entry.player_name}.")


class NextRound(_ByHost):
    def act(self) -> HttpResponse:
        services.next_round(tournament=self.tournament, host=self.host)
        return redirect("tournaments:detail", self.tournament.series)


@require_POST
def invite_bots(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = schedule.open_or_get(tournament_id)
    if (host := user_of(request)) is None:
        raise Forbidden("Sign in as the tournament's host to invite house bots.")
    form = InvitationForm(request.POST)
    wish = form.is_valid() and {name: each for name, each in form.cleaned_data.items() if each}
    if not wish:
        raise Invalid(f"Choose a house bot's level, from 1 to {len(NAMES)}.")
    invite_as_host(tournament=tournament, host=host, **wish)
    return redirect(tournament)
