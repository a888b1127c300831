from collections.abc import Iterable
from typing import Any

from accounts.models import User
from accounts.selectors import tokens_of


def export(user: User) -> dict[str, Iterable[dict[str, Any]]]:
    return {"tokens": ({"name": each.name, "created_at": each.created} for each in tokens_of(user))}
