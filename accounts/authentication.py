from drf_spectacular.contrib.knox_auth_token import KnoxTokenScheme
from knox.auth import TokenAuthentication
from rest_framework.request import Request

from accounts.models import User
from common.errors import Unauthenticated


class BearerAuthentication(TokenAuthentication):  # type: ignore[misc]
    pass


class BearerScheme(KnoxTokenScheme):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.BearerAuthentication"


def caller(request: Request) -> User:
    if not isinstance(request.user, User):
        raise Unauthenticated("Sign in, or send Authorization: Bearer TOKEN.")
    return request.user
