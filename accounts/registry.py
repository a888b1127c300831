"""What higher apps know about a person. Each says so in its own `personal_data` module.

That module may define any of these:

    export(user)      Its sections of the person's download, as {name: rows}.
    forget(user)      Tidies up, in the transaction that deletes the account.
    has_played(user)  If so, the account can no longer become a bot.
    in_use()          A Q over users: the guests that must not be cleared away.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any, Literal

from django.apps import apps
from django.utils.module_loading import module_has_submodule


def hooks(name: Literal["export", "forget", "has_played", "in_use"]) -> list[Callable[..., Any]]:
    modules = [
        import_module(f"{app.name}.personal_data")
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, "personal_data")
    ]
    return [getattr(module, name) for module in modules if hasattr(module, name)]
