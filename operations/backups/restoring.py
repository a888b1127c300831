import gzip
import zlib
from collections.abc import Iterator
from typing import IO

import msgspec
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BooleanField, CharField, IntegerField, Model, TextField
from tqdm import tqdm

from operations.backups.layout import End, Header, Rows, tables_after
from operations.locks import schema_lock

_DAMAGED = "This is not a whole Manx backup, so nothing was restored"
_SAVED_AS_STORED = BooleanField, CharField, IntegerField, TextField


def restore(file: IO[bytes]) -> int:
    """Fill an empty database, wholly or not at all, and count the rows."""
    lines = _read(file)
    header = next(lines, None)
    if not isinstance(header, Header):
        raise CommandError(f"{_DAMAGED}: it has no header.")
    tables = tables_after(header.migrations)

    with schema_lock(), connection.constraint_checks_disabled(), transaction.atomic():
        if connection.introspection.table_names():
            name = connection.settings_dict["NAME"]
            raise CommandError(f"{name} is not empty. Restore into a new database or data folder.")
        # Not the `migrate` command, which also adds rows that the backup has.
        MigrationExecutor(connection).migrate(_latest(header.migrations))
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")  # Migrating undid that.
        count, last = 0, None
        with tqdm(unit=" rows", disable=None, leave=False) as bar:
            for last in lines:
                if isinstance(last, Rows):
                    _insert(tables[last.table], last)
                    count += len(last.values)
                    bar.update(len(last.values))
        if last != End(count):
            raise CommandError(f"{_DAMAGED}: rows are missing.")
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
            if connection.vendor == "postgresql":
                cursor.execute("ANALYZE")
    return count


def _read(file: IO[bytes]) -> Iterator[Header | Rows | End]:
    try:
        with gzip.open(file) as lines:
            yield from map(msgspec.json.Decoder(Header | Rows | End).decode, lines)
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise CommandError(f"{_DAMAGED}: {error}.") from error


def _latest(migrations: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each app's last. Asked for an earlier one as well, the executor would go backwards."""
    return list(dict(sorted(migrations)).items())


def _insert(model: type[Model], rows: Rows) -> None:
    """Plain SQL: many times quicker than `bulk_create`, and it leaves `auto_now` values alone."""
    database = connections[DEFAULT_DB_ALIAS]
    by_column = {field.column: field for field in model._meta.local_concrete_fields}
    fields = [by_column[column] for column in rows.columns]
    columns = (
        column
        if isinstance(getattr(field, "target_field", field), _SAVED_AS_STORED)
        else [field.get_db_prep_save(field.to_python(value), database) for value in column]
        for field, column in zip(fields, zip(*rows.values, strict=True), strict=True)
    )
    values = list(zip(*columns, strict=True))
    quote = database.ops.quote_name
    target = f"{quote(rows.table)} ({', '.join(map(quote, rows.columns))})"
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", values)
