"""A game's outlook over HTTP."""

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from broadcast.graphs import graph_of
from broadcast.outlooks import OutlookList, require_outlook
from common.guards.addresses import asker_of
from games.models import Game
from games.selectors import get_game


class OutlookViewSet(GenericViewSet[Game]):
    queryset = Game.objects.none()

    @extend_schema(responses=OutlookList)
    @action(detail=True)
    def outlook(self, request: Request, pk: str) -> Response:
        """The chance to win and the expected score at every frame, in one answer."""
        game = get_game(pk)
        require_outlook(game, request.user.pk)
        rows = graph_of(game.id, asker_of(request))
        return Response(OutlookList(rows, next=None))
