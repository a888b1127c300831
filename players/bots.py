"""An account becomes a bot only before its first game, so that no result changes its meaning."""

from accounts.changes import require_account
from accounts.models import User
from common.errors import Forbidden


def may_become_bot(user: User) -> bool:
    return not user.is_guest and not user.games.exists()


def declare_bot(*, user: User) -> None:
    require_account(user)
    if not user.is_bot and not may_become_bot(user):
        raise Forbidden("An account that has played cannot become a bot. Sign up a new one.")
    user.is_bot = True
    user.save(update_fields=["is_bot"])
