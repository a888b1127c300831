from http import HTTPStatus

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts.authentication import caller
from common import caching
from common.api.validation import validated
from games import selectors, services, shapes
from games.api import serializers
from games.api.filters import GameFilter
from games.frames import Frame
from games.history import history_of
from games.models import Game
from games.shapes import show_game, show_games
from games.state import check_player


@extend_schema(responses=shapes.Game)
class GameViewSet(GenericViewSet[Game]):
    queryset = selectors.all_games()
    filterset_class = GameFilter

    def list(self, request: Request) -> Response:
        """Games, the newest first. Private ones appear only under their tournament."""
        games = self.paginate_queryset(self.filter_queryset(self.get_queryset()))
        return self.get_paginated_response(show_games(games or [], request.user.pk))

    @extend_schema(request=serializers.NewGameSerializer, responses={201: shapes.Game})
    def create(self, request: Request) -> Response:
        """Start a practice game."""
        options = validated(serializers.NewGameSerializer, request.data)
        game = services.start_practice(player=caller(request), **options)
        return Response(show_game(game, request.user.pk), HTTPStatus.CREATED)

    def retrieve(self, request: Request, pk: str) -> Response:
        """One game, with its latest frame."""
        game = selectors.get_game(pk)
        return _cacheable_if_settled(game, show_game(game, request.user.pk), caching.BRIEFLY)

    @extend_schema(request=serializers.PrivacySerializer)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Take your practice game out of all lists, or put it back."""
        game = own_game(request, pk)
        services.set_private(game=game, **validated(serializers.PrivacySerializer, request.data))
        return Response(show_game(game, request.user.pk))

    @extend_schema(request=serializers.MoveSerializer, responses=Frame)
    @action(detail=True, methods=["post"])
    def moves(self, request: Request, pk: str) -> Response:
        """Play a move. It is answered once committed, and is always safe to send again."""
        game = own_game(request, pk)
        move = validated(serializers.MoveSerializer, request.data)
        frame = services.play_move(game_id=game.id, player_id=game.player_id, **move)
        return Response(msgspec.Raw(frame))

    @extend_schema(parameters=[serializers.AfterSerializer], responses=shapes.FrameList)
    @action(detail=True)
    def frames(self, request: Request, pk: str) -> Response:
        """The replay: every frame, rebuilt from the events, in one answer."""
        game = selectors.get_game(pk)
        query = validated(serializers.AfterSerializer, request.query_params)
        frames = selectors.frames_for(game, request.user.pk, **query)
        replay = {"results": [msgspec.Raw(frame) for frame in frames], "next": None}
        return _cacheable_if_settled(game, replay, caching.FOR_GOOD)

    @extend_schema(responses=shapes.EventList)
    @action(detail=True)
    def events(self, request: Request, pk: str) -> Response:
        """The stored events, in one answer."""
        game = selectors.get_game(pk)
        selectors.require_cards(game, request.user.pk)
        log = shapes.EventList(shapes.show_events(history_of(game.id)), next=None)
        return _cacheable_if_settled(game, log, caching.FOR_GOOD)


def _cacheable_if_settled(game: Game, data: object, seconds: int) -> Response:
    """Once a game has ended and its seed is public, it looks the same to everyone."""
    response = Response(data)
    if not game.is_playing and game.deal.is_public:
        caching.allow_caching(response, personal=game.private, seconds=seconds)
    return response


def own_game(request: Request, game_id: str) -> Game:
    game = selectors.get_game(game_id)
    check_player(game.player_id, caller(request).pk)
    return game
