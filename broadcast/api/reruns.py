"""A closed tournament's rerun over HTTP."""

from http import HTTPStatus
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.viewsets import GenericViewSet

from broadcast.reruns import choices, moments, shapes
from broadcast.reruns.films import DEALS
from broadcast.reruns.footage import Footage
from broadcast.reruns.outlooks import outlooks_at
from common.api.validation import validated
from common.errors import Invalid
from common.guards.addresses import asker_of
from tournaments.models import Tournament
from tournaments.schedule import open_or_get
from tournaments.standings import PAGE_SIZE

_LAST_PAGE = 10_000_000


class RerunPageSerializer(serializers.Serializer[Any]):
    game = serializers.CharField(
        default="", allow_blank=True, help_text="The one to follow. By default your own."
    )
    page = serializers.IntegerField(default=1, min_value=1, max_value=_LAST_PAGE)


class MomentQuerySerializer(RerunPageSerializer):
    ms = serializers.IntegerField(default=None, min_value=0, help_text="On each game's own clock.")
    deal = serializers.IntegerField(
        default=None, min_value=DEALS[0], max_value=DEALS[-1], help_text="About to be made."
    )
    size = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=PAGE_SIZE)


class ChoicesQuerySerializer(RerunPageSerializer):
    deal = serializers.IntegerField(min_value=DEALS[0], max_value=DEALS[-1])


class FramesQuerySerializer(serializers.Serializer[Any]):
    frame = serializers.ListField(
        child=serializers.RegexField(
            r"^[\w-]+\.[0-9]{1,4}$", error_messages={"invalid": "Write it as GAME.SEQ."}
        ),
        min_length=1,
        max_length=moments.MOST_BOARDS + 1,
        help_text="A game's id and a `seq`, with a dot between.",
    )


@extend_schema(tags=["broadcast"])
class RerunViewSet(GenericViewSet[Tournament]):
    queryset = Tournament.objects.none()

    @extend_schema(responses={200: shapes.Rerun, 202: shapes.Rerun})
    @action(detail=True)
    def rerun(self, request: Request, pk: str) -> Response:
        """Once final: how long its replay is. 202 while a large one is being prepared."""
        rerun = moments.show_rerun(_footage(request, pk))
        return Response(rerun, HTTPStatus.OK if rerun.status == "ready" else HTTPStatus.ACCEPTED)

    @extend_schema(parameters=[MomentQuerySerializer], responses=shapes.RerunMoment)
    @action(detail=True, url_path="rerun/moment")
    def moment(self, request: Request, pk: str) -> Response:
        """Standings and boards as they stood at `ms`, or before `deal`, or else at the end."""
        footage = _footage(request, pk)
        query = validated(MomentQuerySerializer, request.query_params)
        ms, deal = query.pop("ms"), query.pop("deal")
        if ms is not None and deal is not None:
            raise Invalid.at("deal", "Give `ms` or `deal`, not both.")
        shown = moments.show_moment(footage, footage.moment(ms=ms, deal=deal), **query)
        shown.next = _next(request, query["page"], query["size"], shown.rows)
        return Response(shown)

    @extend_schema(parameters=[ChoicesQuerySerializer], responses=shapes.Choices)
    @action(detail=True, url_path="rerun/choices")
    def choices(self, request: Request, pk: str) -> Response:
        """The positions that the field made one deal on, and how each group of games ended."""
        footage = _footage(request, pk)
        query = validated(ChoicesQuerySerializer, request.query_params)
        shown = choices.show_choices(footage, **query)
        shown.next = _next(request, query["page"], choices.PAGE_SIZE, shown.positions)
        return Response(shown)

    @extend_schema(parameters=[FramesQuerySerializer], responses=shapes.FrameOutlookList)
    @action(detail=True, url_path="rerun/outlooks")
    def outlooks(self, request: Request, pk: str) -> Response:
        """The outlooks of a moment's frames."""
        footage = _footage(request, pk)
        written = validated(FramesQuerySerializer, request.query_params)["frame"]
        frames = [(game, int(seq)) for game, seq in (each.split(".") for each in written)]
        outlooks = outlooks_at(footage, frames, asker_of(request))
        return Response(shapes.FrameOutlookList(outlooks, None))


def _footage(request: Request, tournament_id: str) -> Footage:
    return Footage(open_or_get(tournament_id), request.user.pk)


def _next(request: Request, page: int, size: int, count: int) -> str | None:
    if page * size >= count:
        return None
    return replace_query_param(request.build_absolute_uri(), "page", page + 1)
