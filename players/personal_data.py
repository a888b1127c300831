from collections.abc import Iterable
from typing import Any

from accounts.models import User


def export(user: User) -> dict[str, Iterable[Any]]:
    return {"rating_changes": user.rating_changes.order_by("day").values("day", "mu", "sigma")}
