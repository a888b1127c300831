"""The shape that every action on a tournament has: ask, do it, and explain a refusal."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views import View

from common.errors import Forbidden, Invalid, NotOpen, Sealed
from tournaments import schedule
from tournaments.admission import admission_to


class Action(View):
    """GET asks for a confirmation, and POST calls `act`."""

    confirmation: str | None = None
    """Its template. An action without one is a button on the tournament's page."""

    def dispatch(self, request: HttpRequest, *, tournament_id: str) -> HttpResponseBase:
        self.tournament = schedule.open_or_get(tournament_id)
        self.admission = admission_to(self.tournament, request.user)
        try:
            return self.check() or super().dispatch(request)
        except (Forbidden, Invalid, NotOpen, Sealed) as refusal:
            reasons = refusal.extra.get("fields", {}).values()
            messages.error(request, " ".join(reasons) or refusal.detail)
            return redirect(self.back)

    @property
    def back(self) -> str:
        """The page that the visitor came from."""
        if self.request.GET.get("from") == "screen":
            return reverse("rooms:screen", args=[self.tournament.id])
        return self.tournament.get_absolute_url()

    def get(self, request: HttpRequest) -> HttpResponse:
        return self.ask() if self.confirmation else redirect(self.tournament)

    def post(self, request: HttpRequest) -> HttpResponse:
        return self.act() or redirect(self.back)

    def check(self) -> HttpResponse | None:
        """Before asking or acting: raise a refusal, or send the visitor elsewhere."""
        return None

    def ask(self, **context: Any) -> HttpResponse:
        assert self.confirmation
        context |= {"tournament": self.tournament, "admission": self.admission}
        return render(self.request, self.confirmation, context)

    def act(self) -> HttpResponse | None:
        """Return a response to go anywhere but the tournament's page."""
        raise NotImplementedError
