import gzip
from collections.abc import Iterator
from typing import IO

import msgspec
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from tqdm import tqdm

from common.batches import batched
from common.snapshots import snapshot
from operations.backups.layout import End, Header, Rows, tables_after

_ROWS_A_LINE = 1000


def save(file: IO[bytes]) -> int:
    """Write the database as it is at one moment, and count its rows. Play goes on meanwhile."""
    count = 0
    with snapshot(), tqdm(unit=" rows", disable=None, leave=False) as bar:
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        if not migrations:
            name = connection.settings_dict["NAME"]
            raise CommandError(f"There is nothing to back up in {name}.")
        tables = tables_after(migrations)
        with gzip.open(file, "wb", compresslevel=3) as lines:
            lines.write(msgspec.json.encode(Header(1, migrations)) + b"\n")
            for model in tables.values():
                for rows in _read(model):
                    lines.write(msgspec.json.encode(rows) + b"\n")
                    count += len(rows.values)
                    bar.update(len(rows.values))
            lines.write(msgspec.json.encode(End(count)) + b"\n")
    return count


def _read(model: type[Model]) -> Iterator[Rows]:
    fields = model._meta.local_concrete_fields
    rows = model._base_manager.order_by().values_list(*(field.attname for field in fields))
    for values in batched(rows.iterator(_ROWS_A_LINE), _ROWS_A_LINE):
        yield Rows(model._meta.db_table, [field.column for field in fields], values)
