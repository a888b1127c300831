"""Appends events together with their projections."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import lru_cache
from typing import NamedTuple

import msgspec
import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from games import models
from games.events import Event, EventType
from games.state import State
from games.store.rows import Progress, earned_pass, game_row


class Record(NamedTuple):
    """One event on its way to the database."""

    game: str
    event: Event
    progress: Progress
    state: State


def begin(state: State, deal: models.Deal) -> models.Game:
    """Store a new game. A second one by the same player on this deal is an `IntegrityError`."""
    game = game_row(state, private=deal.private)
    game.deal = deal
    with transaction.atomic():
        game.save(force_insert=True)
        models.Event.objects.create(
            game=game,
            seq=0,
            type=EventType.STARTED,
            at_ms=state.origin.created_ms,
            data=msgspec.to_builtins(state.origin.terms),
        )
    return game


def append(records: Sequence[Record]) -> set[str]:
    """Commit at once each event that follows its game's stored head, and return those games.

    There may be one record for each game. One that does not follow fails no other.
    """
    passes = {each.game: earned for each in records if (earned := earned_pass(each.state))}
    in_one_statement = connection.vendor == "postgresql"
    with nullcontext() if in_one_statement and not passes else transaction.atomic():
        stored = _append_postgresql(records) if in_one_statement else _append_sqlite(records)
        if passes:
            models.Pass.objects.bulk_create(
                [passes[game] for game in passes.keys() & stored], ignore_conflicts=True
            )
    return stored


# Rows are locked in id order, so that two processes' batches cannot deadlock.
_POSTGRESQL = """
    WITH batch AS (
        SELECT * FROM json_to_recordset(%s) AS batch (
            game varchar, type text, at_ms bigint, move text, head integer, status text,
            score smallint, score_move integer, score_ms bigint, active_minute integer, frame text
        )
    ), locked AS (
        SELECT batch.* FROM batch JOIN games_game ON id = game
        WHERE id = ANY(ARRAY(SELECT game FROM batch)) AND games_game.head = batch.head - 1
        ORDER BY id FOR NO KEY UPDATE OF games_game
    ), projected AS (
        UPDATE games_game SET
            head = locked.head, status = locked.status, score = locked.score,
            score_move = locked.score_move, score_ms = locked.score_ms,
            active_minute = locked.active_minute, frame = locked.frame
        FROM locked WHERE id = game
    ), logged AS (
        INSERT INTO games_event (game_id, seq, type, at_ms, move)
        SELECT game, head, type, at_ms, move FROM locked
    )
    SELECT game FROM locked
"""


def _append_postgresql(records: Sequence[Record]) -> set[str]:
    # One JSON parameter, because adapting a parameter costs more than deciding a move.
    batch = [
        dict(msgspec.structs.asdict(row), game=game, type=kind, at_ms=at_ms, move=move)
        for game, (_, kind, at_ms, move), row, _ in records
    ]
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    with database.wrap_database_errors:
        cursor = _cursor_of(database.connection)
        cursor.execute(_POSTGRESQL, [msgspec.json.encode(batch).decode()], prepare=True)
        return {game for (game,) in cursor.fetchall()}


@lru_cache(maxsize=64)
def _cursor_of(driver: psycopg.Connection) -> psycopg.Cursor:
    """Django's cursor cannot prepare a statement, and a kept one need not set up its adapters."""
    return psycopg.Cursor(driver)


_SQLITE_PROJECT = f"""
    UPDATE games_game SET {", ".join(f"{column} = %s" for column in Progress.__struct_fields__)}
    WHERE id = %s AND head = %s
"""
_SQLITE_LOG = (
    "INSERT INTO games_event (game_id, seq, type, at_ms, move) VALUES (%s, %s, %s, %s, %s)"
)


def _append_sqlite(records: Sequence[Record]) -> set[str]:
    logged = []
    with connection.cursor() as cursor:
        for game, event, row, _ in records:
            cursor.execute(_SQLITE_PROJECT, [*msgspec.structs.astuple(row), game, event.seq - 1])
            if cursor.rowcount:
                logged.append((game, *event))
        cursor.executemany(_SQLITE_LOG, logged)
    return {game for game, *_ in logged}
