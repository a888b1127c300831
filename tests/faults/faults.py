"""What a drill does to the service. Each fault returns once the broken part is back."""

import resource
import signal
import socket
import struct
import time

import psutil

from tests.support.processes import wait_until

_MOVES_STATEMENT = b"legal"  # Every stored frame has this field.
_REVEAL_STATEMENT = b'UPDATE "deals_deal" SET "revealed"'

_OPENING = (
    b"GET /ws/ HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def kill_web(drill):
    web = drill.dice.choice(drill.rig.webs)
    web.kill()
    drill.pause()
    web.start()


def kill_worker(drill):
    worker = drill.dice.choice(drill.rig.workers)
    worker.kill()
    drill.pause()
    worker.start()


def restart_redis(drill):
    drill.rig.redis.kill()
    _expect_service(drill, "Redis is down")
    drill.pause()
    drill.rig.redis.start()


def flush_redis(drill):
    drill.rig.redis.client.flushall()


def freeze_redis(drill):
    drill.rig.redis.send(signal.SIGSTOP)
    _expect_service(drill, "Redis is frozen")
    drill.pause(longest=8)
    drill.rig.redis.send(signal.SIGCONT)


def restart_postgresql(drill):
    drill.rig.postgresql.stop()
    _expect_unavailable(drill, "PostgreSQL is down")
    drill.pause(longest=5)
    drill.rig.postgresql.start()


def drop_connection_at_commit(drill):
    trap = drill.rig.proxy.set_trap(_MOVES_STATEMENT, deliver=drill.dice.random() < 0.7)
    wait_until(lambda: drill.probe.move(drill.rig.webs[0]) and trap.sprung.is_set())


def fill_disk(drill):
    """No write to any file succeeds, which is how a full disk looks to SQLite."""
    [web] = drill.rig.webs
    process = psutil.Process(web.pid)
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    _expect_unavailable(drill, "the disk is full")
    drill.pause()
    process.rlimit(resource.RLIMIT_FSIZE, usual)


def stall_watchers(drill):
    for watcher in drill.dice.sample(drill.watchers, len(drill.watchers) // 5):
        watcher.stalled_until = time.time() + drill.dice.uniform(1, 10)


def cut_sockets(drill):
    """Open ten for each player, watch a game on each, and reset them all."""
    crowd = []
    for _ in drill.players * 10:
        crowd.append(each := socket.create_connection(("127.0.0.1", _any_port(drill)), timeout=30))
        each.sendall(_OPENING)
    for each, player in zip(crowd, drill.players * 10, strict=True):
        each.recv(4096)
        watch = b'{"type":"watch","game":"%s"}' % player.game.encode()
        each.sendall(bytes([0x81, 0x80 | len(watch), 0, 0, 0, 0]) + watch)
    drill.pause()
    for each in crowd:
        each.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        each.close()


def ambush_scoring(drill, tournament_id):
    """Kill the workers inside the transaction that closes the tournament."""

    def kill_all():
        for worker in drill.rig.workers:
            worker.kill()

    pattern = _REVEAL_STATEMENT + b' = true WHERE "deals_deal"."id" = \'%s' % tournament_id.encode()
    return drill.rig.proxy.set_trap(pattern, deliver=False, before_cut=kill_all)


def _any_port(drill):
    return drill.dice.choice(drill.rig.webs).port


def _expect_service(drill, circumstance):
    for web in drill.rig.webs:
        if (answers := (drill.probe.move(web), drill.probe.page(web))) != ("frame", 200):
            drill.violations.append(f"While {circumstance}, a move and a page got {answers}")


def _expect_unavailable(drill, circumstance):
    if (answer := drill.probe.move(drill.dice.choice(drill.rig.webs))) != "unavailable":
        drill.violations.append(f"While {circumstance}, a move got {answer}")


ON_ONE_PROCESS = [kill_web, kill_web, fill_disk, stall_watchers, cut_sockets]
ON_A_CLUSTER = [
    kill_web,
    kill_worker,
    restart_redis,
    flush_redis,
    freeze_redis,
    restart_postgresql,
    drop_connection_at_commit,
    stall_watchers,
    cut_sockets,
]
