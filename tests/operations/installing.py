"""Manx as a package, away from the checkout and the development tools."""

import os
import re
import subprocess
import sys
import venv

from tests.support.processes import ROOT

LOCK = ROOT / "requirements/run.txt"


def install_wheel(folder):
    # By way of a source distribution, so that both are shown to be complete.
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    venv.create(folder / "venv", symlinks=True)
    _pip(folder, "install", "--no-compile", "--require-hashes", "-r", LOCK)
    _pip(folder, "install", "--no-deps", *folder.glob("*.whl"))
    _pip(folder, "check")  # The lock has all that pyproject.toml asks for.
    return folder / "venv/bin"


def install_from_git(folder):
    """At the locked versions, so that somebody else's release cannot fail a test."""
    pins = folder / "pins.txt"
    pins.write_text("\n".join(re.findall(r"^(\S+==.*) \\$", LOCK.read_text(), re.MULTILINE)))
    venv.create(folder / "venv", symlinks=True)
    _pip(folder, "install", "--no-compile", "-c", pins, f"git+{ROOT.as_uri()}")
    return folder / "venv/bin"


def _pip(folder, *arguments):
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv/bin/python"]
    subprocess.run([*pip, *arguments], cwd=folder, check=True)


def run_from(programs, process, command):
    """Make a process of a `Site` run this command instead, from that site's own folder."""
    process.command = [str(part) for part in command]
    env = process.popen_options["env"]
    process.popen_options = {
        "cwd": process.log.parent,
        "env": {**env, "PATH": f"{programs}{os.pathsep}{env['PATH']}", "PYTHONPATH": ""},
    }
    return process
