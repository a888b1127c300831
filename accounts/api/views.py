from http import HTTPStatus

from django.contrib.auth import authenticate, update_session_auth_hash
from drf_spectacular.utils import extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import changes, resets, selectors, services
from accounts.api import serializers
from accounts.authentication import caller
from accounts.models import Token, User
from common.api.pagination import ForwardPagination
from common.api.validation import represented, validated
from common.errors import Unauthenticated

GRANTED = {201: serializers.GrantSerializer}
DONE = {204: None}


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


class NewestFirst(ForwardPagination):
    ordering = ("-created", "pk")


class Tokens(GenericAPIView[Token]):
    pagination_class = NewestFirst

    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny() if self.request.method == "POST" else IsAuthenticated()]

    @extend_schema(responses=serializers.TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your tokens, the newest first. The tokens themselves are not kept."""
        page = self.paginate_queryset(selectors.listed_tokens.paged(caller(request).pk))  # type: ignore[arg-type]
        shown = [represented(serializers.TokenSerializer, each) for each in page or []]
        return self.get_paginated_response(shown)

    @extend_schema(request=serializers.NewTokenSerializer, responses=GRANTED)
    def post(self, request: Request) -> Response:
        """Sign in, for a new token."""
        fields = validated(serializers.NewTokenSerializer, request.data)
        user = authenticate(request, username=fields["username"], password=fields["password"])
        if user is None:
            raise Unauthenticated(services.WRONG_CREDENTIALS)
        return _grant(user, fields["name"])


class OneToken(APIView):
    @extend_schema(responses=DONE)
    def delete(self, request: Request, pk: str) -> Response:
        """Revoke a token, which also closes its sockets. The id `current` means the one sent."""
        token = _token(request)
        public_id = token[: Token.ID_LENGTH] if token and pk == "current" else pk
        changes.revoke_token(user=caller(request), public_id=public_id)
        return _done()


class Me(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=serializers.AccountSerializer)
    def get(self, request: Request) -> Response:
        """Your account."""
        return Response(represented(serializers.AccountSerializer, caller(request)))


class Password(APIView):
    @extend_schema(request=serializers.PasswordChangeSerializer, responses=DONE)
    def post(self, request: Request) -> Response:
        """Change your password. All your other sessions and tokens end."""
        fields = validated(serializers.PasswordChangeSerializer, request.data)
        changes.change_password(request, user=caller(request), token=_token(request), **fields)
        return _done()


class Email(APIView):
    @extend_schema(request=serializers.EmailChangeSerializer, responses=DONE)
    def post(self, request: Request) -> Response:
        """Set or remove the address that can reset your password."""
        fields = validated(serializers.EmailChangeSerializer, request.data)
        changes.change_email(request, user=caller(request), **fields)
        return _done()


class PasswordResets(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.ResetSerializer, responses={202: None})
    def post(self, request: Request) -> Response:
        """Mail a link that resets the password. The answer is the same for an unknown address."""
        resets.request_reset(request, **validated(serializers.ResetSerializer, request.data))
        return Response(status=HTTPStatus.ACCEPTED)


class ResetCode(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.ResetCodeSerializer, responses=DONE)
    def post(self, request: Request) -> Response:
        """Check that a mailed code still works, without using it."""
        resets.holder_of(**validated(serializers.ResetCodeSerializer, request.data))
        return _done()


class NewPassword(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=serializers.NewPasswordSerializer, responses=DONE)
    def post(self, request: Request) -> Response:
        """Set a new password with a mailed code. All sessions and tokens end."""
        resets.reset_password(**validated(serializers.NewPasswordSerializer, request.data))
        return _done()


def _token(request: Request) -> str | None:
    return request.auth if isinstance(request.auth, str) else None


def _done() -> Response:
    return Response(status=HTTPStatus.NO_CONTENT)


def _grant(user: User, name: str = "") -> Response:
    grant = {"username": user.username, "token": services.issue_token(user=user, name=name)}
    return Response(grant, HTTPStatus.CREATED)
