"""Players and the leaderboard over HTTP."""

from http import HTTPStatus
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.models import User
from players import bots, selectors


class PointSerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    rating = serializers.IntegerField()


class RecordSerializer(serializers.Serializer[Any]):
    games = serializers.IntegerField(help_text="Public ones that have ended.")
    wins = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True, help_text="From 0 to 1.")


class StreakSerializer(serializers.Serializer[Any]):
    current = serializers.IntegerField()
    longest = serializers.IntegerField()


class ResultSerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField(source="tournament_id")
    name = serializers.CharField(source="tournament.name")
    entrants = serializers.IntegerField(source="tournament.entrants")
    rank = serializers.IntegerField()
    game = serializers.CharField(source="game_id")
    score = serializers.IntegerField(source="game.score")


class PlayerSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(source="player.username")
    is_bot = serializers.BooleanField(source="player.is_bot")
    is_guest = serializers.BooleanField(source="player.is_guest")
    joined_at = serializers.DateTimeField(source="player.joined_at")
    rating = serializers.IntegerField(source="place.rating", allow_null=True)
    rank = serializers.IntegerField(source="place.rank", allow_null=True)
    ratings = PointSerializer(many=True, help_text="After each daily.")
    streak = StreakSerializer()
    tournaments = RecordSerializer()
    practice = RecordSerializer()
    best_results = ResultSerializer(many=True)


class PlayerView(APIView):
    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request, username: str) -> Response:
        """A player's rating and record. Their games are at `/api/games/?player=NAME`."""
        return Response(PlayerSerializer(selectors.profile(selectors.get_player(username))).data)


class LeaderboardView(APIView):
    @extend_schema(responses=selectors.Leaderboard)
    def get(self, request: Request) -> Response:
        """The hundred highest ratings, and your own."""
        me = selectors.place_of(request.user) if isinstance(request.user, User) else None
        return Response(selectors.Leaderboard(selectors.top_rated(), None, me))


class BotView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Declare your account a bot, for good. Only before its first game."""
        bots.declare_bot(user=caller(request))
        return Response(status=HTTPStatus.NO_CONTENT)
