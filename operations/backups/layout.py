"""What saving and restoring agree on."""

from collections.abc import Collection
from typing import Any, Literal

import msgspec
from django.core.management import CommandError
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model


class Header(msgspec.Struct, tag="manx-backup"):
    version: Literal[1]
    migrations: list[tuple[str, str]]
    """They define its tables, so any later Manx can recreate those and migrate on."""


class Rows(msgspec.Struct, tag="rows"):
    table: str
    columns: list[str]
    values: list[tuple[Any, ...]]


class End(msgspec.Struct, tag="end"):
    rows: int


def tables_after(migrations: Collection[tuple[str, str]]) -> dict[str, type[Model]]:
    """The models as they stood after these migrations, by table."""
    loader = MigrationLoader(None)
    if unknown := set(migrations) - loader.graph.nodes.keys():
        raise CommandError(f"This data is from a later Manx: it has {'.'.join(min(unknown))}.")
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}
