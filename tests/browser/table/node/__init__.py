"""The table's logic needs no browser, so the scripts here run it under Node."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest


def run(script, given):
    """A script reads JSON and writes JSON. A failed assertion of its own fails the test."""
    if not (node := shutil.which("node")):
        pytest.skip("Node is not installed")
    done = subprocess.run(
        [node, Path(__file__).with_name(script)],
        input=json.dumps(given),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
