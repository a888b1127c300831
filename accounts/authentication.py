from django.db.models import QuerySet
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from rest_framework.request import Request

from accounts.models import Token, User
from common import prepared
from common.errors import Unauthenticated


class BearerAuthentication(TokenAuthentication):  # type: ignore[misc]
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        found: tuple[User, Token] | None = super().authenticate(request)
        if not found and request.META.get("HTTP_AUTHORIZATION"):
            raise Unauthenticated("Send the token as Authorization: Bearer TOKEN.")
        return found

    def authenticate_credentials(self, token: bytes) -> tuple[User, Token]:
        """In one query. Knox's own also reads all the account's other tokens."""
        if (found := _token.first(hash_token(token.decode("latin-1")))) is None:
            raise Unauthenticated("That token is wrong, or has been revoked.")
        if not found.user.is_active:
            raise Unauthenticated(found.user.suspension)
        return found.user, found


class BearerScheme(KnoxTokenScheme):
    target_class = "accounts.authentication.BearerAuthentication"


def caller(request: Request) -> User:
    if not isinstance(request.user, User):
        raise Unauthenticated("Sign in, or send Authorization: Bearer TOKEN.")
    return request.user


@prepared.instances("user")
def _token(digest: str) -> QuerySet[Token]:
    found: QuerySet[Token] = Token.objects.filter(digest=digest)
    return found
