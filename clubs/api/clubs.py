from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from msgspec.structs import replace
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.viewsets import GenericViewSet

from accounts.authentication import caller
from clubs import membership, owning, selectors, shapes
from clubs.api import serializers
from clubs.api.shared import InGivenOrder, by_owner
from clubs.models import Club
from clubs.table import Table
from common import codes
from common.api.validation import validated
from common.guards.addresses import asker_of
from tournaments.schedule import open_or_get
from tournaments.shapes import StandingsPage


@extend_schema(responses=shapes.Club)
class ClubViewSet(GenericViewSet[Club]):
    """A private club is `not_found` to all but its members."""

    queryset = Club.objects.all()
    pagination_class = InGivenOrder
    filter_backends = ()

    @extend_schema(parameters=[serializers.ClubsQuerySerializer])
    def list(self, request: Request) -> Response:
        """Public clubs, the newest first; or yours."""
        mine = validated(serializers.ClubsQuerySerializer, request.query_params)["mine"]
        clubs = selectors.clubs_of(caller(request).pk) if mine else selectors.listed_clubs()
        own = selectors.memberships_of(request.user.pk)
        newest = clubs.order_by("-created_at", "id")
        return self._page(newest, lambda club: shapes.show_club(club, own.get(club.id)))

    @extend_schema(request=serializers.NewClubSerializer, responses={201: shapes.Club})
    def create(self, request: Request) -> Response:
        """Start a club, as its first member and owner."""
        founder, terms = caller(request), validated(serializers.NewClubSerializer, request.data)
        return _show(request, owning.create_club(founder=founder, **terms), HTTPStatus.CREATED)

    def retrieve(self, request: Request, pk: str) -> Response:
        """One club."""
        return _show(request, selectors.get_club(pk, request.user.pk))

    @extend_schema(request=serializers.ClubSettingsSerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """For an owner: change its settings."""
        owned = by_owner(request, pk)
        terms = validated(serializers.ClubSettingsSerializer, request.data)
        return _show(request, owning.configure(**owned, **terms))

    @extend_schema(request=serializers.JoiningSerializer)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        """Join the club that has this code. Safe to repeat."""
        player, asked = caller(request), validated(serializers.JoiningSerializer, request.data)
        find, asker = selectors.club_with_code, asker_of(request)
        club = codes.look_up(asked["code"], find, asker=asker, key=asked["key"])
        club = membership.join(club=club, player=player, name=asked.get("name"), code=club.code)
        return _show(request, club)

    @extend_schema(parameters=[serializers.TableQuerySerializer], responses=StandingsPage)
    @action(detail=True)
    def standings(self, request: Request, pk: str) -> Response:
        """Its members' rows of a tournament's standings, ranked among themselves."""
        club = selectors.get_club(pk, request.user.pk)
        asked = validated(serializers.TableQuerySerializer, request.query_params)
        page = Table(club, open_or_get(asked["tournament"])).page(request.user.pk, asked["cursor"])
        url = page.next and replace_query_param(request.build_absolute_uri(), "cursor", page.next)
        return Response(replace(page, next=url))

    @extend_schema(parameters=[serializers.MembersQuerySerializer], responses=shapes.Members)
    @action(detail=True)
    def members(self, request: Request, pk: str) -> Response:
        """In the order in which they joined."""
        club = selectors.get_club(pk, request.user.pk)
        asked = validated(serializers.MembersQuerySerializer, request.query_params)
        members = selectors.members_of(club, **asked)
        return self._page(members, lambda each: shapes.show_member(each, request.user.pk))

    @extend_schema(request=serializers.NewMemberSerializer)
    @members.mapping.post
    def join_public(self, request: Request, pk: str) -> Response:
        """Join a public club, which needs no code. Safe to repeat."""
        player, club = caller(request), selectors.get_club(pk, request.user.pk)
        asked = validated(serializers.NewMemberSerializer, request.data)
        return _show(request, membership.join(club=club, player=player, **asked))

    @extend_schema(request=serializers.RoleSerializer, responses=shapes.Member)
    @action(detail=True, methods=["post"])
    def roles(self, request: Request, pk: str) -> Response:
        """For an owner: make a member an owner, or an ordinary member again."""
        owned, asked = by_owner(request, pk), validated(serializers.RoleSerializer, request.data)
        member = owning.set_role(**owned, **asked)
        return Response(shapes.show_member(member, request.user.pk))

    @extend_schema(request=serializers.OwnNameSerializer, responses=shapes.Member)
    @action(detail=True, methods=["post"], url_path="name")
    def own_name(self, request: Request, pk: str) -> Response:
        """For a guest: change the name that you go by in this club."""
        guest, club = caller(request), selectors.get_club(pk, request.user.pk)
        asked = validated(serializers.OwnNameSerializer, request.data)
        member = membership.rename(club=club, guest=guest, **asked)
        return Response(shapes.show_member(member, guest.pk))

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, pk: str) -> Response:
        """Its last owner must first hand it over, or close it."""
        membership.leave(player=caller(request), club=selectors.get_club(pk, request.user.pk))
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def code(self, request: Request, pk: str) -> Response:
        """For an owner: change the code, and with it the link."""
        return _show(request, owning.change_code(**by_owner(request, pk)))

    @extend_schema(request=serializers.ChosenMemberSerializer)
    @action(detail=True, methods=["post"], url_path="hand-over")
    def hand_over(self, request: Request, pk: str) -> Response:
        """For an owner: make that member an owner in your place."""
        owned = by_owner(request, pk)
        owning.hand_over(**owned, **validated(serializers.ChosenMemberSerializer, request.data))
        return _show(request, owned["club"])

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def close(self, request: Request, pk: str) -> Response:
        """For an owner: close it for good. Its members can still read it."""
        return _show(request, owning.close(**by_owner(request, pk)))

    @extend_schema(responses=shapes.Removals)
    @action(detail=True)
    def removals(self, request: Request, pk: str) -> Response:
        """For an owner: who is kept out, the latest first."""
        return self._page(
            selectors.removals_from(by_owner(request, pk)["club"]), shapes.show_removal
        )

    @extend_schema(request=serializers.MemberRemovalSerializer)
    @removals.mapping.post
    def remove(self, request: Request, pk: str) -> Response:
        """For an owner: remove a member, and keep them out."""
        owned = by_owner(request, pk)
        asked = validated(serializers.MemberRemovalSerializer, request.data)
        return _show(request, owning.remove(**owned, **asked))

    @extend_schema(request=serializers.ReadmissionSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def readmissions(self, request: Request, pk: str) -> Response:
        """For an owner: let someone who was removed join again."""
        owned = by_owner(request, pk)
        owning.readmit(**owned, **validated(serializers.ReadmissionSerializer, request.data))
        return Response(status=HTTPStatus.NO_CONTENT)

    def _page(self, rows: QuerySet[Any], show: Callable[[Any], object]) -> Response:
        return self.get_paginated_response(
            [show(each) for each in self.paginate_queryset(rows) or []]
        )


def _show(request: Request, club: Club, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return Response(shapes.show_club(club, selectors.member_of(club, request.user.pk)), status)
