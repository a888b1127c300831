"""The list of clubs, and a club's pages for reading."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clubs import selectors
from clubs.shapes import show_member
from web.clubs.pages import page_of, render_club, visitor
from web.invitations import invitation_to


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    yours, page = selectors.clubs_of(request.user.pk), page_of(request, selectors.listed_clubs())
    return render(request, "clubs/index.html", {"yours": yours, "page": page})


@require_safe
def today(request: HttpRequest, club_id: str) -> HttpResponse:
    club = selectors.get_club(club_id, request.user.pk)
    return render_club(request, club, "clubs/today.html", tab="today")


@require_safe
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    viewer, search = request.user.pk, request.GET.get("search", "")
    club = selectors.get_club(club_id, viewer)
    page = page_of(request, selectors.members_of(club, search))
    listed = [show_member(each, viewer) for each in page]
    other_owners = club.members.filter(is_owner=True).exclude(player=viewer or 0)
    context = {"page": page, "listed": listed, "search": search, "other_owners": other_owners}
    return render_club(request, club, "clubs/members.html", tab="members", **context)


@require_safe
def invite(request: HttpRequest, club_id: str) -> HttpResponse:
    club = selectors.get_club(club_id, request.user.pk)
    selectors.require_member(club, visitor(request))
    selectors.require_open(club)
    invitation = invitation_to(request, str(club.code))
    return render_club(request, club, "clubs/invite.html", tab="invite", invitation=invitation)
