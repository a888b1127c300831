from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import limits
from accounts.models import User
from accounts.names import MAX_LENGTH, name_key
from common.guards.addresses import address_of


class ThrottledBackend(ModelBackend):
    """Every check of a password comes through here: pages, the API and the admin."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> User | None:
        address = address_of(request) if request else ""
        name = name_key(username or "")[:MAX_LENGTH]
        guesses = [
            (limits.GUESSES_FROM_ADDRESS, f"{address} {name}"),
            (limits.GUESSES_FROM_ANYWHERE, name),
        ]
        limits.SIGN_INS.spend(address)
        # Paid in advance, or guesses sent together would all pass before the first had failed.
        for limit, key in guesses:
            limit.spend(key)
        if user := super().authenticate(request, username, password, **credentials):
            for limit, key in guesses:
                limit.refund(key)
        return user
