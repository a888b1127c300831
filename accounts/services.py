from string import digits

from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from knox.models import AuthToken

from accounts.models import User


def create_guest() -> User:
    return User.objects.create_user(f"guest-{get_random_string(9, digits)}", is_guest=True)


def ensure_player(request: HttpRequest) -> User:
    """The visitor's account; an anonymous visitor is signed in as a new guest."""
    if isinstance(request.user, User):
        return request.user
    guest = create_guest()
    login(request, guest)
    return guest


def issue_token(*, user: User) -> str:
    """The only time that the token itself is known: its hash is what is stored."""
    token: str = AuthToken.objects.create(user)[1]
    return token
