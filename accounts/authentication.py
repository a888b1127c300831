from django.db.models import QuerySet
from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox.auth import TokenAuthentication
from knox.crypto import hash_token
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from accounts.models import Token, User
from accounts.selectors import user_of
from common import prepared
from common.errors import Unauthenticated


class BearerAuthentication(TokenAuthentication):  # type: ignore[misc]
    """`request.auth` is the digest of the token that was sent."""

    def authenticate(self, request: Request) -> tuple[User, str] | None:
        found: tuple[User, str] | None = super().authenticate(request)
        if not found and request.META.get("HTTP_AUTHORIZATION"):
            raise Unauthenticated("Send the token as Authorization: Bearer TOKEN.")
        return found

    def authenticate_credentials(self, token: bytes) -> tuple[User, str]:
        """In one query. Knox's own also reads all the account's other tokens."""
        digest = hash_token(token.decode("latin-1"))
        if (user := _holder.first(digest)) is None:
            raise Unauthenticated("That token is wrong, or has been revoked.")
        if not user.is_active:
            raise Unauthenticated(user.suspension)
        return user, digest


class BearerScheme(KnoxTokenScheme):
    target_class = "accounts.authentication.BearerAuthentication"


def caller(request: Request) -> User:
    if (user := user_of(request)) is None:
        raise NotAuthenticated
    return user


@prepared.instances()
def _holder(digest: str) -> QuerySet[User]:
    return User.objects.filter(pk=Token.objects.filter(digest=digest).values("user")[:1])
