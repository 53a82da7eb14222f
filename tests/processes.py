"""The `trekant` command as a real process."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest

TREKANT = [str(Path(sys.executable).with_name("trekant"))]


def environment(data_dir, **settings):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("TREKANT_", "DJANGO_", "DATABASE_URL"))
    }
    return {**inherited, "TREKANT_DATA_DIR": str(data_dir), "TREKANT_SKIP_CHORES": "1", **settings}


def run(data_dir, *arguments, command=TREKANT, **settings):
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=environment(data_dir, **settings),
        cwd=Path(data_dir).anchor,
        capture_output=True,
        text=True,
        timeout=120,
    )


def one_line(result):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


def required_program(names, advice):
    """The first of these that is installed. Without one a test is skipped, except in CI."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


def postgres_admin(statement):
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        connection.execute(statement)


def wait_until(condition, patience=120):
    deadline = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


@contextmanager
def reserved_port():
    """Bound but not listening: our server can take it, and Linux hands it to nobody else."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


class Server:
    """`trekant serve` on loopback, in a process group of its own."""

    def __init__(self, data_dir, command=TREKANT, **settings):
        self.data_dir, self.command, self.settings = data_dir, command, settings
        self.log = Path(f"{data_dir}.log")
        self.host, self.port, self.worker_count = "127.0.0.1", None, 2
        self._held = ExitStack()

    def start(self):
        if self.port is None:  # so that it is still ours at a restart
            self.port = self._held.enter_context(reserved_port())
        options = ["--bind", f"{self.host}:{self.port}", "--workers", str(self.worker_count)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *options],
                env=environment(self.data_dir, **self.settings),
                cwd=self.log.parent,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
            )
        self.greeting = os.read(self.process.stdout.fileno(), 4096).decode()  # it is one write
        announced = re.search(r"(http://\S+:(\d+))/", self.greeting)
        assert announced, self.log.read_text()
        self.url, self.port = announced[1], int(announced[2])
        return self

    def workers(self):
        """All of them. They are started after the announcement, one by one."""
        while len(children := self._children()) < self.worker_count:
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.005)
        return children

    def _children(self):
        pid = self.process.pid
        return [
            int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        ]

    def run(self, *arguments):
        """Another command, with this server's settings."""
        return run(self.data_dir, *arguments, command=self.command, **self.settings)

    def kill_workers(self):
        """Returns once they are gone."""
        workers = self.workers()
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        while set(workers) & set(self._children()):
            time.sleep(0.005)

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def stop(self):
        """As a service manager does."""
        self.process.terminate()
        self.process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        with self._held:
            if self.process.returncode is None:
                self.kill()
