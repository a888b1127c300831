"""What all of a club's pages share. Their templates extend `clubs/frame.html`."""

from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from clubs import selectors
from clubs.models import Club
from web.sharing import previews

M = TypeVar("M", bound=Model)

PAGE_SIZE = 50


def render_club(
    request: HttpRequest, club: Club, template: str, *, tab: str = "", **context: Any
) -> HttpResponse:
    """Adds `club`, the visitor's `member` row if they have one, and whether they `may_manage`."""
    member = selectors.member_of(club, request.user.pk)
    may_manage = member is not None and member.is_owner and not club.is_closed
    shared = {"club": club, "member": member, "may_manage": may_manage, "tab": tab}
    return render(request, template, shared | {"preview": previews.of_club(club)} | context)


def page_of(request: HttpRequest, rows: QuerySet[M]) -> "Page[M]":
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
