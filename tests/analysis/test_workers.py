"""On real processes, killed at the worst moment."""

import psutil

from tests.analysis.helpers import LOSING_MOVE, THROWN, THROWN_SEED, guest_of, play_over_http
from tests.support.processes import wait_until


def searchers(worker):
    return [
        child
        for child in psutil.Process(worker.pid).children(recursive=True)
        if "analysis.search.child" in child.cmdline()
    ]


def test_a_request_outlives_the_broker_and_a_killed_worker(cluster, redis):
    with cluster.web() as web, guest_of(web) as client:
        url = f"/api/games/{play_over_http(client, THROWN_SEED, THROWN)}/analysis/"
        assert client.post(url).json()["status"] == "waiting"
        redis.client.flushall()

        with cluster.celery("beat"), cluster.celery("worker", "-Qsearch", "-c1") as worker:
            [searcher] = wait_until(lambda: searchers(worker), timeout=90, what="the search")
            searcher.suspend()
            assert client.get(url).json()["status"] == "running"

            practice = client.post("/api/games/", json={}).json()["id"]
            assert client.post(f"/api/games/{practice}/hints/").status_code == 200

            worker.kill()
            worker.start()
            wait_until(lambda: client.get(url).json()["status"] == "done", timeout=120)
        assert client.get(url).json()["losing_move"] == LOSING_MOVE
