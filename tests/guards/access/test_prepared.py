"""Every prepared query of the site, held to what the ORM gives for the same values."""

import gc

import pytest
from django.db.models import Model
from django.urls import get_resolver

from common import prepared
from tests.guards.access.table import FILES, client_of, read_rows, send
from tests.tournaments.helpers import content, enter, host, person
from tournaments import census, selectors, services
from tournaments.standings import Field

pytestmark = pytest.mark.slow


def facts(found, related):
    if not isinstance(found, Model):
        return repr(found)
    own = [repr(getattr(found, field.attname)) for field in found._meta.concrete_fields]
    steps = [path.partition("__") for path in related]
    return repr([own, [facts(getattr(found, it, None), [on] * bool(on)) for it, _, on in steps]])


@pytest.fixture
def compared(monkeypatch):
    """The queries that have been called, and have agreed."""
    agreed, call, part_of = set(), prepared.Prepared.__call__, prepared.Paged.__getitem__

    def check(query, found, queryset):
        related = getattr(query, "_related", ())
        ours, theirs = ([facts(each, related) for each in rows] for rows in (found, queryset))
        in_order = list if queryset.ordered else sorted
        assert in_order(ours) == in_order(theirs), query.build
        agreed.add(query)
        return found

    def checked_call(query, *values, **variant):
        return check(query, call(query, *values, **variant), query.build(*values, **variant))

    def checked_part(paged, part):
        assert len(paged) == paged.queryset().count()
        return check(paged.query, part_of(paged, part), paged.queryset()[part])

    monkeypatch.setattr(prepared.Prepared, "__call__", checked_call)
    monkeypatch.setattr(prepared.Paged, "__getitem__", checked_part)
    return agreed


def test_each_gives_what_the_orm_gives(world, undone, compared, monkeypatch):
    for row in (row for file in FILES for row in read_rows(file, world) if row.method == "GET"):
        for caller in "guest", "owner":
            with undone():
                content(send(client_of(caller, world, by_token=row.is_api), row))
    reach_the_rest(world, monkeypatch)

    assert get_resolver().url_patterns  # Which imports them all.
    everywhere = [each for each in gc.get_objects() if issubclass(type(each), prepared.Prepared)]
    missed = {f"{it.build.__module__}.{it.build.__name__}" for it in {*everywhere} - compared}
    assert not {name for name in missed if not name.startswith("tests.")}


def reach_the_rest(world, monkeypatch):
    """Those that the table's small world does not come to."""
    owner = client_of("owner", world, by_token=False)
    for tab in "finished", "yours":
        owner.get(f"/tournaments/?show={tab}")
