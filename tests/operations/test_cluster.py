"""The PostgreSQL and Redis form, while its parts come and go."""

import signal
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from celery import current_app
from celery.beat import ScheduleEntry

from operations import celery_parts
from tests.operations.helpers import enter, failing_parts, final_standings, host, play, sign_up
from tests.support.processes import wait_until


def query(site, statement):
    with psycopg.connect(site.env["DATABASE_URL"]) as connection:
        return connection.execute(statement).fetchall()


@pytest.mark.quick
def test_a_plain_worker_serves_every_queue_and_outlives_redis(cluster, redis):
    with cluster.web() as web, cluster.celery("worker") as worker, cluster.celery("beat") as beat:
        heard = "SELECT name FROM operations_heartbeat WHERE name != 'health'"
        wait_until(lambda: len(query(cluster, heard)) == 3, timeout=60)
        assert failing_parts(web) == []

        with web.client(sign_up(web, "alice")) as client:
            tournament = host(client, 5)
            enter(client, tournament)
            redis.send(signal.SIGSTOP)
            assert "redis" in failing_parts(web)
            wait_until(lambda: "Cannot send tasks" in beat.output())
            redis.kill()
            wait_until(lambda: "Redis is out of reach" in worker.output())
            redis.start()
            redis.client.flushall()
            assert final_standings(client, tournament)
        wait_until(lambda: failing_parts(web) == [])
    assert (worker.popen.returncode, beat.popen.returncode) == (0, 0)


def test_the_first_request_after_losing_every_connection_is_served(cluster):
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    with cluster.web() as web, ThreadPoolExecutor(12) as threads:
        with psycopg.connect(cluster.env["DATABASE_URL"]) as blocker:
            blocker.execute("LOCK operations_heartbeat")
            checks = [threads.submit(failing_parts, web, "?only=database") for _ in range(12)]
            wait_until(lambda: len(query(cluster, f"SELECT pid {others}")) > 12)
        assert [each.result() for each in checks] == [[]] * 12

        query(cluster, f"SELECT pg_terminate_backend(pid, 10000) {others}")
        assert failing_parts(web, "?only=database") == []


def test_a_move_in_flight_at_sigterm_is_answered(cluster):
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
    with cluster.web() as web, web.client(sign_up(web, "alice")) as client:
        game = enter(client, host(client, 600))
        with (
            ThreadPoolExecutor() as thread,
            psycopg.connect(cluster.env["DATABASE_URL"]) as blocker,
        ):
            blocker.execute("LOCK games_event IN SHARE MODE")
            frame = thread.submit(play, client, game, ["deal"])
            wait_until(lambda: query(cluster, waiting))
            web.send(signal.SIGTERM)
            wait_until(lambda: not web.ready(), what="the port to close")
        assert frame.result()["seq"] == 1
        assert web.popen.wait(30) == 0


@pytest.fixture
def search_queue():
    with current_app.connection_for_write() as connection:
        yield connection.SimpleQueue("search")
        connection.default_channel.queue_purge("search")


def test_sweeps_do_not_pile_up_without_a_worker(monkeypatch, search_queue):
    monkeypatch.setattr(celery_parts, "MAX_BACKLOG", 3)
    current_app.loader.import_default_modules()
    scheduler = celery_parts.Scheduler(current_app, lazy=True)
    entry = current_app.conf.beat_schedule["operations.heartbeats.record('search')"]
    for _ in range(10):
        scheduler.apply_entry(ScheduleEntry(**entry))
    assert search_queue.qsize() == 3
