from django.db.models import QuerySet

from accounts.models import Token, User


def tokens_of(user: User) -> QuerySet[Token]:
    tokens: QuerySet[Token] = Token.objects.filter(user=user).order_by("-created")
    return tokens
