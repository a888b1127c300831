"""Who is staff."""

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from common.errors import Forbidden
from tournaments.rulings import PERMISSION


def is_staff(user: User | AnonymousUser) -> bool:
    """Someone who may only look at the admin is not. A superuser has every permission."""
    return user.is_staff and user.has_perm(PERMISSION)


def require_staff(user: User | AnonymousUser) -> User:
    if not isinstance(user, User) or not is_staff(user):
        raise Forbidden("Only staff may do this.")
    return user
