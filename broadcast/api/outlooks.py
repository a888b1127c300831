"""A game's outlook over HTTP."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from broadcast.graphs import graph_of
from broadcast.outlooks import OutlookList, require_not_playing, require_outlook
from common.api.validation import validated
from common.guards.addresses import asker_of
from games.history import history_of
from games.models import Game
from games.selectors import get_game
from housebots import pacing
from housebots.access import require_pacers_of_game
from housebots.replays import states_of
from housebots.roster import PACERS
from tournaments.models import Tournament


class PacerLevelSerializer(serializers.Serializer[Any]):
    level = serializers.IntegerField(min_value=1, max_value=len(PACERS))


class OutlookViewSet(GenericViewSet[Game]):
    queryset = Game.objects.none()

    @extend_schema(responses=OutlookList)
    @action(detail=True)
    def outlook(self, request: Request, pk: str) -> Response:
        """The chance to win and the expected score at every frame, in one answer."""
        game = get_game(pk)
        require_outlook(game, request.user.pk)
        rows = graph_of(history_of(game.id).states(), asker_of(request), game.id)
        return Response(OutlookList(rows, next=None))

    @extend_schema(parameters=[PacerLevelSerializer], responses=OutlookList)
    @action(detail=True, url_path="pacers/outlook")
    def pacer_outlook(self, request: Request, pk: str) -> Response:
        """The same for one pacer's game on this ended game's deal."""
        game = get_game(pk)
        require_pacers_of_game(game, request.user.pk)
        return outlook_of_pacer(request, game)


def outlook_of_pacer(request: Request, source: Game | Tournament) -> Response:
    """For a caller who may see the pacers on its deal."""
    require_not_playing(source.deal.seed, request.user.pk)
    level, asker = validated(PacerLevelSerializer, request.query_params)["level"], asker_of(request)
    states = states_of(pacing.games_on(source, asker=asker)[level - 1])
    return Response(OutlookList(graph_of(states, asker, source.id), next=None))
