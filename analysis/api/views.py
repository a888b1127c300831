from http import HTTPStatus

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts.authentication import caller
from analysis import advice, retries, reviews, selectors
from analysis.api import serializers
from analysis.api.serializers import AnalysisSerializer
from analysis.models import Analysis
from common.api.validation import validated
from games.api.serializers import FrameListSerializer, GameSerializer, present_game
from games.api.views import own_game
from games.models import Game
from games.selectors import get_game
from tournaments.models import Tournament
from tournaments.selectors import get_tournament


@extend_schema(tags=["analysis"])
class GameAnalysisViewSet(GenericViewSet[Game]):
    queryset = Game.objects.none()

    @extend_schema(responses=AnalysisSerializer)
    @action(detail=True)
    def analysis(self, request: Request, pk: str) -> Response:
        """The analysis of a finished game, or how far it has got."""
        return Response(AnalysisSerializer(selectors.get_analysis(get_game(pk))).data)

    @extend_schema(request=None, responses={200: AnalysisSerializer, 202: AnalysisSerializer})
    @analysis.mapping.post
    def request_analysis(self, request: Request, pk: str) -> Response:
        """Ask for an analysis of any finished game: 202 until it is done. Safe to repeat."""
        analysis = reviews.request_analysis(game=get_game(pk), player=caller(request))
        status = HTTPStatus.OK if analysis.status == Analysis.Status.DONE else HTTPStatus.ACCEPTED
        return Response(AnalysisSerializer(analysis).data, status)

    @extend_schema(responses=FrameListSerializer)
    @action(detail=True, url_path="analysis/frames")
    def winning_frames(self, request: Request, pk: str) -> Response:
        """The winning line as frames, from the last winnable position on."""
        frames = selectors.winning_frames(selectors.get_analysis(get_game(pk)))
        return Response({"results": [msgspec.Raw(frame) for frame in frames], "next": None})

    @extend_schema(request=serializers.RetrySerializer, responses={201: GameSerializer})
    @action(detail=True, methods=["post"])
    def retries(self, request: Request, pk: str) -> Response:
        """Start a practice game from a position of this finished one."""
        game = get_game(pk)
        position = validated(serializers.RetrySerializer, request.data)
        retry = retries.try_again(game=game, player=caller(request), **position)
        return Response(present_game(retry, request.user.pk), HTTPStatus.CREATED)

    @extend_schema(
        parameters=[serializers.RivalSerializer], responses=serializers.ComparisonSerializer
    )
    @action(detail=True)
    def comparison(self, request: Request, pk: str) -> Response:
        """This game and its tournament's winner's, lined up at each deal."""
        game = get_game(pk)
        query = validated(serializers.RivalSerializer, request.query_params)
        rival = selectors.rival_of(game, query.get("rival"))
        return Response(serializers.present_comparison(game, rival, request.user.pk))

    @extend_schema(request=None, responses=serializers.HintSerializer)
    @action(detail=True, methods=["post"])
    def hints(self, request: Request, pk: str) -> Response:
        """A move for your practice game, found without its unseen cards. This marks the game."""
        game = own_game(request, pk)
        return Response({"seq": game.head, "move": advice.take_hint(game=game)})

    @extend_schema(responses=serializers.DeadEndSerializer)
    @action(detail=True, url_path="dead-end")
    def dead_end(self, request: Request, pk: str) -> Response:
        """Is it proven that only undo could raise the score of your game?"""
        game = own_game(request, pk)
        return Response({"seq": game.head, "dead_end": advice.has_reached_dead_end(game)})


@extend_schema(tags=["analysis"])
class TournamentAnalysisViewSet(GenericViewSet[Tournament]):
    queryset = Tournament.objects.none()

    @extend_schema(responses=serializers.DealSerializer)
    @action(detail=True)
    def deal(self, request: Request, pk: str) -> Response:
        """The deal's difficulty and par, once the tournament has closed."""
        return Response(serializers.present_deal(get_tournament(pk)))
