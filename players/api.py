"""Players and the leaderboard over HTTP."""

from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.selectors import user_of
from players import bots, leaderboard, selectors, shapes


class PlayerView(APIView):
    @extend_schema(responses=shapes.Player)
    def get(self, request: Request, username: str) -> Response:
        """A player's rating and record. Their games are at `/api/games/?player=NAME`."""
        return Response(selectors.profile(selectors.get_player(username)))


class LeaderboardView(APIView):
    @extend_schema(responses=shapes.Leaderboard)
    def get(self, request: Request) -> Response:
        """The first hundred of those rated in the last 30 days, and your own place."""
        me = leaderboard.place_of(user) if (user := user_of(request)) else None
        return Response(shapes.Leaderboard(leaderboard.top_rated(), None, me))


class BotView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Declare your account a bot, for good. Only before its first game."""
        bots.declare_bot(user=caller(request))
        return Response(status=HTTPStatus.NO_CONTENT)
