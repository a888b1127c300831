"""Two web processes on real PostgreSQL and Redis."""

import signal
import time
from contextlib import ExitStack

import pytest

from tests.support.processes import wait_until
from tests.support.sockets import Socket


@pytest.fixture
def pair(cluster):
    """A player on one process and a watcher on the other, and their game's id."""
    with ExitStack() as stack:
        one, two = (stack.enter_context(cluster.web()) for _ in range(2))
        token = one.client().post("/api/guests/").json()["token"]
        game = one.client(token).post("/api/games/").json()["id"]
        player = stack.enter_context(Socket(one.socket_url, token))
        watcher = stack.enter_context(Socket(two.socket_url))
        for each in player, watcher:
            each.ask("watch", game=game)
        yield player, watcher, game


def subscribers(redis, game):
    return redis.client.pubsub_numsub(f"0:game:{game}")[0][1]


def test_a_socket_that_idles_for_30_s_gets_the_next_move_through_redis(pair, redis):
    player, watcher, game = pair
    wait_until(lambda: subscribers(redis, game) == 2)
    connections = {client["id"] for client in redis.client.client_list("pubsub")}

    time.sleep(30)

    assert {client["id"] for client in redis.client.client_list("pubsub")} == connections
    assert player.ask("move", game=game, seq=1, move="deal") == watcher.next()
    assert player.next("pulse")["watchers"] == {game: 1}


def test_a_process_subscribes_only_while_it_has_watchers(pair, redis):
    _, watcher, game = pair
    wait_until(lambda: subscribers(redis, game) == 2)
    watcher.send("unwatch", game=game)
    assert wait_until(lambda: subscribers(redis, game) == 1)


@pytest.mark.parametrize("fault", ["kill", "freeze"])
def test_without_redis_moves_work_and_watchers_only_lag(pair, redis, fault):
    player, watcher, game = pair
    redis.kill() if fault == "kill" else redis.send(signal.SIGSTOP)
    for seq in 1, 2:
        assert player.ask("move", game=game, seq=seq, move="deal") == watcher.next()

    redis.start() if fault == "kill" else redis.send(signal.SIGCONT)
    wait_until(lambda: subscribers(redis, game) == 2)
    assert player.ask("move", game=game, seq=3, move="deal") == watcher.next()
