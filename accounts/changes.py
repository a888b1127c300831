"""What people change about their own account."""

from django.contrib.auth import authenticate, logout, update_session_auth_hash
from django.http import HttpRequest

from accounts import limits, selectors, services
from accounts.credentials import announce_revocation
from accounts.models import Token, User
from common.errors import Forbidden, Invalid, NotFound
from common.ids import is_id


def confirm_password(request: HttpRequest, *, user: User, password: str) -> None:
    """Guesses here count like those at signing in."""
    require_account(user)
    if authenticate(request, username=user.username, password=password) is None:
        raise Invalid.at("password", "That is not your password.")


def change_password(
    request: HttpRequest,
    *,
    user: User,
    password: str,
    new_password: str,
    token: str | None = None,
) -> None:
    """The caller stays signed in, by the `token` with that digest or else by its session."""
    confirm_password(request, user=user, password=password)
    replace_password(user=user, new_password=new_password, spared=token)
    if token is None:
        update_session_auth_hash(request, user)


def replace_password(*, user: User, new_password: str, spared: str | None = None) -> None:
    services.check_new_password(new_password, field="new_password")
    user.set_password(new_password)
    user.save(update_fields=["password"], spared_token=spared)
    announce_revocation(user.pk)


def change_email(request: HttpRequest, *, user: User, password: str, email: str) -> None:
    confirm_password(request, user=user, password=password)
    user.email = email
    user.save(update_fields=["email"])


def add_token(*, user: User, name: str) -> str:
    require_account(user)
    limits.CHANGES.spend(user.pk)
    return services.issue_token(user=user, name=name)


def revoke_token(*, user: User, public_id: str) -> None:
    is_whole = is_id(public_id) and len(public_id) == Token.ID_LENGTH
    token = is_whole and selectors.tokens_of(user).filter(pk__startswith=public_id).first()
    if not token:
        raise NotFound("You have no such token.")
    token.delete()
    announce_revocation(user.pk)


def sign_out(request: HttpRequest) -> None:
    user_id = request.user.pk
    logout(request)
    if user_id:
        announce_revocation(user_id)


def require_account(user: User) -> None:
    if user.is_guest:
        raise Forbidden("A guest cannot do that. Sign up first, which keeps your games.")
