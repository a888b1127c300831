import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg

from tests.support.processes import ROOT, wait_until
from tests.support.sockets import Socket
from tests.vectors import recorded_game

SEED = "game-manx-4"
WINNING_MOVES = recorded_game(SEED)["moves"]
PASSWORD = "correct horse"


def created(answer):
    assert answer.status_code == 201, answer.text
    return answer.json()


def sign_up(web, username, **fields):
    with web.client() as client:
        account = {"username": username, "password": PASSWORD, **fields}
        return created(client.post("/api/accounts/", json=account))["token"]


def ask_for_a_reset(web, email):
    with web.client() as client:
        client.post("/api/accounts/reset/", json={"email": email}).raise_for_status()


def host(client, seconds, **terms):
    terms = {
        "seed": SEED,
        "name": "Île ♠",
        "format": "sealed",
        "duration": seconds,
        "clock": seconds,
        **terms,
    }
    body = {"json" if isinstance(client, httpx.Client) else "data": terms}
    answer = client.post("/api/tournaments/", **body)
    return created(answer)["id"]


def enter(client, tournament):
    return created(client.post(f"/api/tournaments/{tournament}/entries/"))["id"]


def play(client, game, moves, first=1):
    """Returns the last frame."""
    for seq, move in enumerate(moves, first):
        answer = client.post(f"/api/games/{game}/moves/", json={"seq": seq, "move": move})
        assert answer.status_code == 200, answer.text
    return answer.json()


def final_standings(client, tournament):
    def if_final():
        standings = client.get(f"/api/tournaments/{tournament}/standings/").json()
        return standings["final"] and standings["results"]

    return wait_until(if_final, timeout=60, what="the close")


def do_the_main_job(web):
    """Play a tournament, see its game end and a worker rank it, and load the replay."""
    token = sign_up(web, "alice")
    with web.client(token) as client, Socket(web.socket_url, token) as socket:
        tournament = host(client, 5)
        game = enter(client, tournament)
        socket.send("watch", tournament=tournament)
        socket.send("move", game=game, seq=1, move=WINNING_MOVES[0])
        frames = iter(lambda: socket.next("frame"), None)
        assert next(each for each in frames if each["status"] != "playing")["seq"] == 2
        [standing] = final_standings(client, tournament)
        assert (standing["rank"], standing["status"]) == (1, "timeout")
        assert len(client.get(f"/api/games/{game}/frames/").json()["results"]) == 3

        for page in ["/", f"/games/{game}/", f"/tournaments/{tournament}/", "/api/docs/"]:
            html = client.get(page).raise_for_status().text
            addresses = re.findall(r'"(/static/[^"#]+)', html)
            assert addresses
            for address in addresses:
                client.get(address).raise_for_status()
        # The solver runs in a process of its own.
        created(
            client.post(
                "/api/tournaments/", json={"name": "Drawn", "format": "race", "duration": 60}
            )
        )


def failing_parts(web, query=""):
    with web.client() as client:
        answer = client.get(f"/health/{query}")
    failing = answer.json().get("failing", [])
    assert answer.status_code == (503 if failing else 200)
    return failing


BURST = 7


def burst(web, database_url):
    """Make a server that trusts 127.0.0.1 as a proxy use `BURST` connections at one moment."""

    def ask(number):
        method, path = ("POST", "/api/guests/") if number % 2 else ("GET", "/api/games/")
        with web.client() as client:
            return client.request(method, path, headers={"X-Forwarded-For": f"192.0.2.{number}"})

    waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
    with ThreadPoolExecutor(BURST) as threads, psycopg.connect(database_url) as blocker:
        blocker.execute("LOCK accounts_user")
        answers = threads.map(ask, range(BURST))
        wait_until(lambda: blocker.execute(waiting).fetchone() == (BURST,))
    assert all(each.is_success for each in answers)


def only_line(done):
    """What a command that failed said, which must be one line."""
    assert done.returncode == 1
    [line] = (done.stdout + done.stderr).splitlines()
    return line


def assert_rebuild_is_clean(site):
    assert "matches" in site.manage("rebuild", "--check").stdout


def pipe(site, *arguments, **options):
    command = [sys.executable, "manage.py", *arguments]
    return subprocess.run(
        command, cwd=ROOT, env=site.env, check=True, capture_output=True, **options
    )
