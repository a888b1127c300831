import math
import re
from datetime import datetime, timedelta
from itertools import count

import pytest

from tests.support.processes import wait_until
from tests.support.site import Site, Web

PASSWORD = "a tail of two kitties"


class TravellingWeb(Web):
    """The one-process form, worker and all, whose time a test can move forward."""

    def __init__(self, folder):
        self._file = folder / "skipped"
        self._file.write_text("0")
        self._numbers = count()
        super().__init__(Site(folder, SKIPPED_SECONDS_FILE=str(self._file), MANX_DEAL_POOL="0"))
        self.command[1:2] = ["-m", "tests.browser.site.travelling"]

    def now(self):
        with self.client() as client:
            page = client.get("/rules/").text
        return datetime.fromisoformat(re.search(r'"server-time" content="(.*?)"', page)[1])

    def skip(self, seconds):
        wanted = self.now() + timedelta(seconds=seconds)
        draft = self._file.with_suffix(".new")
        draft.write_text(str(int(self._file.read_text()) + math.ceil(seconds)))
        draft.replace(self._file)
        wait_until(lambda: self.now() >= wanted)

    def skip_to(self, moment, less=0):
        self.skip((datetime.fromisoformat(moment) - self.now()).total_seconds() - less)

    def unused_name(self, stem):
        return f"{stem}{next(self._numbers)}"


class Caller:
    """Somebody who uses the API."""

    def __init__(self, client, credentials):
        self._client = client
        self._headers = {"Authorization": f"Bearer {credentials['token']}"}
        self._heads = {}
        self.name = credentials["username"]

    def post(self, path, **body):
        answer = self._client.post(f"/api/{path}/", json=body, headers=self._headers)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def host(self, **terms):
        usual = {"name": "Club night", "format": "sealed", "duration": 3600}
        return self.post("tournaments", **usual | {"allow_guests": True, "private": True} | terms)

    def enter(self, tournament, *moves):
        game = self.post(f"tournaments/{tournament['id']}/entries")["id"]
        self.play(game, *moves)
        return game

    def play(self, game, *moves):
        for move in moves:
            self._heads[game] = self._heads.get(game, 0) + 1
            self.post(f"games/{game}/moves", seq=self._heads[game], move=move)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with TravellingWeb(tmp_path_factory.mktemp("site")) as web:
        yield web


@pytest.fixture(scope="package")
def caller(server):
    """`caller()` is a new guest, and `caller("name")` a new account with a name like that."""
    with server.client() as client:

        def new(stem=None, **fields):
            if stem is None:
                return Caller(client, client.post("/api/guests/").json())
            account = {"username": server.unused_name(stem), "password": PASSWORD, **fields}
            return Caller(client, client.post("/api/accounts/", json=account).json())

        yield new
