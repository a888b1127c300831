from django.db.models import QuerySet

from accounts import registry
from accounts.models import Token, User


def tokens_of(user: User) -> QuerySet[Token]:
    tokens: QuerySet[Token] = Token.objects.filter(user=user).order_by("-created")
    return tokens


def may_become_bot(user: User) -> bool:
    """Only before the first game, so that no result or rating changes its meaning."""
    return not user.is_guest and not any(played(user) for played in registry.hooks("has_played"))
