import shutil
import subprocess

import httpx
import pytest

from tests.support.processes import ROOT, Process, free_port, wait_until
from tests.support.site import Site

pytestmark = pytest.mark.slow


def test_make_dev_shows_each_kind_of_edit(tmp_path):
    copy, port = tmp_path / "manx", free_port()
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).split()
    for name in tracked:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, copy / name)
    (copy / ".venv").symlink_to(ROOT / ".venv")

    def serves(path, text):
        try:
            return text in httpx.get(f"http://127.0.0.1:{port}{path}", trust_env=False).text
        except httpx.TransportError:
            return False

    command = ["make", "--old-file=install", "dev", f"ARGS=--port {port}"]
    options = {"ready": lambda: serves("/rules/", "Manx"), "cwd": copy, "env": Site(tmp_path).env}
    with Process(command, tmp_path / "log", **options):
        for name, path, old in [
            ("web/templates/lobby/rules.html", "/rules/", "Build down"),
            ("web/static/games/cards.js", "/static/games/cards.js", "diamonds"),
            ("games/selectors.py", "/api/games/x/", "no such game"),
        ]:
            assert serves(path, old)
            (copy / name).write_text((copy / name).read_text().replace(old, "freshly edited"))
            wait_until(lambda path=path: serves(path, "freshly edited"), what=name)
