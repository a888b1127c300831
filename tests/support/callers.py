"""Somebody who uses a running server's API."""

from itertools import count

PASSWORD = "a tail of two kitties"
_numbers = count()


def unused_name(stem):
    return f"{stem}{next(_numbers)}"


class Caller:
    def __init__(self, client, credentials):
        self._client = client
        self._headers = {"Authorization": f"Bearer {credentials['token']}"}
        self._heads = {}
        self.name = credentials["username"]

    def get(self, path):
        return self._client.get(f"/api/{path}/", headers=self._headers)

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


def new_caller(client, stem=None, **fields):
    """A new guest, or with a `stem` a new account with a name like that."""
    if stem is None:
        return Caller(client, client.post("/api/guests/").json())
    account = {"username": unused_name(stem), "password": PASSWORD, **fields}
    return Caller(client, client.post("/api/accounts/", json=account).json())
