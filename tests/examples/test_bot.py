import os
import re
import subprocess
import sys

from tests.support.processes import ROOT


def test_the_example_bot_plays_a_game_to_its_end(server):
    printed = subprocess.run(
        # Without site-packages: it needs nothing but Python.
        [sys.executable, "-S", "examples/bot.py", server.url, "manx"],
        cwd=ROOT,
        env={**os.environ, "no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    with server.client() as client:
        frame = client.get(f"/api{re.search(r'/games/[^/]+/', printed)[0]}").json()["frame"]
    assert frame["status"] != "playing"
    assert frame["board"]["stock"] == 0
    assert frame["score"] > 0
    assert f"with {frame['score']} points after {frame['seq']} moves" in printed
