from http import HTTPStatus

from django.contrib.auth import authenticate, update_session_auth_hash
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import services
from accounts.api import serializers
from accounts.forms import WRONG_CREDENTIALS
from accounts.models import User
from common.api.validation import validated
from common.errors import Unauthenticated

GRANTED = {201: serializers.GrantSerializer}


class Accounts(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.NewAccountSerializer, responses=GRANTED)
    def post(self, request: Request) -> Response:
        """Sign up. Sent by a guest, it upgrades that guest and keeps the games."""
        fields = validated(serializers.NewAccountSerializer, request.data)
        user = services.sign_up(request, **fields)
        if user == request.user and not request.auth:
            update_session_auth_hash(request, user)
        return _grant(user)


class Guests(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=None, responses=GRANTED)
    def post(self, request: Request) -> Response:
        """Play without signing up."""
        return _grant(services.admit_guest(request))


class Tokens(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.NewTokenSerializer, responses=GRANTED)
    def post(self, request: Request) -> Response:
        """Sign in, for a new token."""
        fields = validated(serializers.NewTokenSerializer, request.data)
        user = authenticate(request, username=fields["username"], password=fields["password"])
        if user is None:
            raise Unauthenticated(WRONG_CREDENTIALS)
        return _grant(user, fields["name"])


def _grant(user: User, name: str = "") -> Response:
    grant = {"username": user.username, "token": services.issue_token(user=user, name=name)}
    return Response(grant, HTTPStatus.CREATED, headers={"Cache-Control": "no-store"})
