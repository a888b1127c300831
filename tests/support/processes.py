"""Child processes that can be killed, frozen and started again."""

import os
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, timeout=30, what="the condition"):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {timeout} s for {what}.")
        time.sleep(0.05)
    return value


class Process:
    stop_signal = signal.SIGTERM

    def __init__(self, command, log, *, ready=lambda: True, **popen_options):
        self.command = [str(part) for part in command]
        self.log = Path(log)
        self.ready = ready
        self.popen_options = {"cwd": ROOT, **popen_options}
        self.popen = None

    @property
    def pid(self):
        return self.popen.pid

    def output(self):
        return self.log.read_text(errors="replace")

    def output_since_launch(self):
        return self.log.read_bytes()[self._log_start :].decode(errors="replace")

    def launch(self):
        with self.log.open("a") as log:
            self._log_start = log.tell()
            self.popen = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self.popen_options,
            )
        return self

    def wait_until_ready(self):
        def is_ready():
            if self.popen.poll() is not None:
                raise RuntimeError(f"{self.command} ended:\n{self.output()}")
            return self.ready()

        wait_until(is_ready, timeout=120, what=self.command)
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def send(self, number):
        """Signal it and its children."""
        with suppress(ProcessLookupError):
            os.killpg(self.pid, number)

    def kill(self):
        self.send(signal.SIGKILL)
        self.popen.wait()

    def stop(self):
        if self.popen:
            self.popen.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(15)
            self.kill()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *error):
        self.stop()
