"""A client of `/ws/` that reads one object at a time."""

import json
import time
from collections import deque

from websockets.sync.client import connect


class Socket:
    def __init__(self, url, token=None, headers=None, **options):
        headers = {**({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})}
        self._opening = connect(url, additional_headers=headers, proxy=None, **options)
        self._unread = deque()

    def __enter__(self):
        self.connection = self._opening.__enter__()
        return self

    def __exit__(self, *error):
        self._opening.__exit__(*error)

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def next(self, *kinds, timeout=30):
        """The next object of these types, by default of any but `pulse`."""
        kinds = kinds or ("frame", "standings", "error")
        deadline = time.monotonic() + timeout
        while True:
            while self._unread:
                if (item := self._unread.popleft())["type"] in kinds:
                    return item
            self._unread += json.loads(self.connection.recv(deadline - time.monotonic()))

    def ask(self, kind, **fields):
        self.send(kind, **fields)
        return self.next()

    def rest(self):
        """All but pulses that the server has sent so far: it answers a socket in order."""
        self.send("marker", seq=-1)
        items = []
        while (item := self.next()).get("seq") != -1:
            items.append(item)
        return items
