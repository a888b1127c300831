import gc
import os
import shutil

import pytest
import time_machine
from django.conf import settings as django_settings
from django.db import connection
from hypothesis import settings
from rest_framework.test import APIClient

from accounts.models import User
from accounts.services import issue_token
from deals import pool
from deals.seeds import secret_seed
from tests.support.services import PostgreSQL, Redis, find_initdb
from tests.support.site import Site, TravellingWeb
from tests.support.travelling import let_time_pass
from tests.tournaments.helpers import NOON

settings.register_profile("manx", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("manx")
let_time_pass()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """What needs PostgreSQL is slow. A run on it repeats the tests of this process's database."""
    for item in items:
        if "postgresql" in item.fixturenames and not item.get_closest_marker("quick"):
            item.add_marker("slow")
    if django_settings.POSTGRESQL_PORT:
        fixtures = {"db", "transactional_db"}
        items[:] = [
            item
            for item in items
            if item.get_closest_marker("django_db") or fixtures & set(item.fixturenames)
        ]


def pytest_collection_finish():
    """Collections need not look at all that has been imported, again and again."""
    gc.freeze()
    gc.set_threshold(10_000, 5, 50)


def pytest_sessionfinish(session):
    """In CI a skipped test fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def postgresql():
    if not find_initdb():
        pytest.skip("PostgreSQL is not installed")
    with PostgreSQL(django_settings.POSTGRESQL_PORT, max_connections=200) as server:
        yield server


@pytest.fixture
def redis():
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed")
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if django_settings.POSTGRESQL_PORT:
        request.getfixturevalue("postgresql")
        return
    # Django empties SQLite's tables between tests with DELETE, which the logs' triggers refuse.
    operations = type(connection.ops)
    flush = operations.sql_flush

    def flush_past_triggers(self, style, tables, **options):
        with self.connection.cursor() as cursor:
            cursor.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
            triggers = dict(cursor.fetchall())
        drops = [f"DROP TRIGGER {name}" for name in triggers]
        return [*drops, *flush(self, style, tables, **options), *triggers.values()]

    operations.sql_flush = flush_past_triggers


@pytest.fixture(scope="session")
def new_site(tmp_path_factory):
    """`new_site(**variables)` is a `Site` on SQLite that is migrated already, which is quicker."""
    first = Site(tmp_path_factory.mktemp("migrated"))
    first.manage("migrate")

    def make(**variables):
        site = Site(tmp_path_factory.mktemp("site"), **variables)
        shutil.copytree(first.folder / "data", site.folder / "data")
        return site

    return make


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture(scope="module")
def server(new_site):
    """The one-process form, with a clock to move. Shared: use `site` to kill your own."""
    with TravellingWeb(new_site()) as web:
        yield web


@pytest.fixture(autouse=True)
def unproven_seeds(monkeypatch):
    """In this process only the pool's own tests wait for the solver."""
    monkeypatch.setattr(pool, "draw_tournament_seed", lambda ruleset: secret_seed())


@pytest.fixture
def cluster(tmp_path, postgresql, redis):
    """A `Site` on PostgreSQL and Redis, with no process started yet."""
    return Site(tmp_path, DATABASE_URL=postgresql.new_database(), REDIS_URL=redis.url)


@pytest.fixture
def clock():
    """Time stands still at `NOON` until a test calls `shift` or `move_to`."""
    with time_machine.travel(NOON, tick=False) as traveller:
        yield traveller


@pytest.fixture
def alice(db):
    return User.objects.create_user("alice", "correct horse")


@pytest.fixture
def bob(db):
    return User.objects.create_user("bob", "correct horse")


@pytest.fixture
def api(db):
    """`api(user)` is a client with that user's token, and `api()` an anonymous one."""

    def client_for(user=None):
        headers = {"Authorization": f"Bearer {issue_token(user=user)}"} if user else {}
        return APIClient(headers=headers)

    return client_for
