"""Puzzles over HTTP."""

from http import HTTPStatus
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from accounts.authentication import caller
from analysis.puzzles import start_puzzle
from common.api.validation import validated
from games import shapes
from games.models import Game
from manx.puzzles import PARS


class NewPuzzleSerializer(serializers.Serializer[Any]):
    par = serializers.IntegerField(
        min_value=PARS[0],
        max_value=PARS[-1],
        required=False,
        allow_null=True,
        help_text="By default it follows from how your last puzzles went.",
    )


@extend_schema(tags=["analysis"])
class PuzzleViewSet(GenericViewSet[Game]):
    queryset = Game.objects.none()

    @extend_schema(request=NewPuzzleSerializer, responses={201: shapes.Game})
    def create(self, request: Request) -> Response:
        """Start a puzzle: an endgame that can be won in `par` moves, and in no fewer."""
        options = validated(NewPuzzleSerializer, request.data)
        puzzle = start_puzzle(player=caller(request), **options)
        return Response(shapes.show_game(puzzle, request.user.pk), HTTPStatus.CREATED)
