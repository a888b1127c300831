from typing import Any

from django.core.management.commands import migrate

from operations.locks import schema_lock


class Command(migrate.Command):
    """Servers that start together take turns."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        with schema_lock():
            return super().execute(*args, **options)
