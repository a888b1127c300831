from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from players import selectors
from players.api.serializers import LeaderboardSerializer, PlayerSerializer


class PlayerView(APIView):
    @extend_schema(responses=PlayerSerializer)
    def get(self, request: Request, username: str) -> Response:
        """A player's rating and record. Their games are at `/api/games/?player=NAME`."""
        return Response(PlayerSerializer(selectors.profile(selectors.get_player(username))).data)


class LeaderboardView(APIView):
    @extend_schema(responses=LeaderboardSerializer)
    def get(self, request: Request) -> Response:
        """The hundred highest ratings, and your own."""
        me = selectors.place_of(request.user) if isinstance(request.user, User) else None
        return Response({"results": selectors.top_rated(), "next": None, "me": me})
