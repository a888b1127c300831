"""Compares what is stored with what the logs say, and repairs it. Safe beside a running server."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import IntegrityError, transaction
from django.db.models import Model, QuerySet
from tqdm import tqdm

from common.batches import ROWS_PER_COMMIT, batched
from journal.events import Unreadable

K = TypeVar("K")


class Rows(NamedTuple):
    """What a part of a table should hold."""

    stored: QuerySet[Any]
    due: Iterable[Model] = ()
    key: Sequence[str] = ("pk",)
    leave: Collection[str] = ()
    """Columns that another projection answers for."""
    only: Sequence[str] = ()
    """If given, the rows themselves are not ours to add or delete: just these columns are."""

    def repair(self) -> None:
        self.differences(repair=True)

    def differences(self, *, repair: bool = False) -> list[str]:
        """They name columns and never values, which may be secret."""
        meta = self.stored.model._meta
        key = [meta.pk.attname if name == "pk" else name for name in self.key]
        own = [each.attname for each in meta.concrete_fields if not each.primary_key]
        columns = self.only or [name for name in own if name not in self.leave]
        names, values_of = [*key, *columns], attrgetter(*key, *columns, "pk")
        stored = {row[: len(key)]: row for row in self.stored.values_list(*names, "pk")}

        problems, wrong = {}, []
        for row in self.due:
            due = values_of(row)[:-1]
            found = stored.pop(due[: len(key)], ())
            differing = [name for name, a, b in zip(names, found, due, strict=False) if a != b]
            if differing or not (found or self.only):
                row.pk = found[-1] if found else row.pk
                problem = f"has the wrong {', '.join(differing)}" if found else "is missing"
                problems[due[: len(key)]] = problem
                wrong.append(row)
        strays = {} if self.only else stored
        if repair:
            for batch in batched(row[-1] for row in strays.values()):
                self.stored.filter(pk__in=batch).delete()
            self.stored.bulk_create(
                wrong,
                ROWS_PER_COMMIT,
                update_conflicts=bool(columns),
                unique_fields=["pk"],
                update_fields=columns,
            )
        problems |= dict.fromkeys(strays, "follows from no event")
        return [
            f"{meta.verbose_name} {'/'.join(map(str, which))} {problem}"
            for which, problem in problems.items()
        ]


class Projection(NamedTuple, Generic[K]):
    """Rows that follow from a log, or from projections that are rebuilt before this one."""

    noun: str
    streams: Callable[[], Iterable[K]]
    rows: Callable[[Sequence[K]], Iterable[Rows]]
    """Each is repaired before the next is taken."""
    lock: Callable[[K], QuerySet[Any]]
    """The row that a stream's writers lock."""
    strays: Callable[[], Iterable[Rows]] = tuple
    """Rows of no stream."""
    at_once: int = 1


class LeftAlone(NamedTuple):
    stream: str
    why: str


def rebuild(projection: Projection[Any], *, repair: bool) -> Iterator[str | LeftAlone]:
    """Each difference in words, and each stream that had to be left alone."""
    streams = tqdm(projection.streams(), desc=projection.noun, disable=None, leave=False)
    for batch in batched(streams, projection.at_once):
        if _is_sound(projection, batch):
            continue
        for stream in batch:
            if len(batch) == 1 or not _is_sound(projection, [stream]):
                try:
                    yield from _settle(projection, stream, repair)
                except Unreadable as error:
                    yield LeftAlone(str(stream), error.detail)
                except IntegrityError:
                    why = "it needs a row that could not be rebuilt"
                    yield LeftAlone(str(stream), f"{projection.noun} {stream}: {why}.")
    for rows in projection.strays():
        yield from (f"The {each}." for each in rows.differences(repair=repair))


@contextmanager
def locked(rows: QuerySet[Any]) -> Iterator[None]:
    with transaction.atomic():
        list(rows.select_for_update(no_key=True).values("pk"))
        yield


def _is_sound(projection: Projection[K], streams: Sequence[K]) -> bool:
    try:
        return not any(rows.differences() for rows in projection.rows(streams))
    except Unreadable:
        return False


def _settle(projection: Projection[K], stream: K, repair: bool) -> list[str]:
    """A suspect may only have been in mid-change, so this second look is under its lock."""
    with locked(projection.lock(stream)):
        found = [
            each for rows in projection.rows([stream]) for each in rows.differences(repair=repair)
        ]
    return [f"{projection.noun} {stream}: {each}." for each in found]
