"""Servers for a benchmark, on loopback, with data that is thrown away afterwards."""

import os
import re
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import django
import psycopg

CHECKOUT = Path(__file__).parents[2]
HOST = "trekant.example"  # It is only a header. Under a name like this, pages draw their QR codes.
SITE = ["-c", "from trekant.cli import main; main()", "serve", "--bind", "127.0.0.1:0"]
BARE = ["-m", "tests.benchmarks.bare"]


def _descendants(pid: str) -> Iterator[str]:
    for listing in Path("/proc", pid, "task").glob("*/children"):
        for child in listing.read_text().split():
            yield child
            yield from _descendants(child)


class Running(NamedTuple):
    port: int
    pid: int

    def _of_workers(self, file: str) -> list[str]:
        """And of the processes that search for them."""
        return [Path("/proc", child, file).read_text() for child in _descendants(str(self.pid))]

    def megabytes(self) -> int:
        """Of the largest worker."""
        sizes = re.findall(r"VmRSS:\s+(\d+)", "".join(self._of_workers("status")))
        return max(map(int, sizes)) // 1024

    def cpu_seconds(self) -> float:
        """It includes the searchers that have ended."""
        user_and_system = (
            each.rpartition(")")[2].split()[11:15] for each in self._of_workers("stat")
        )
        return sum(int(ticks) for both in user_and_system for ticks in both) / os.sysconf(
            "SC_CLK_TCK"
        )


def use_scratch_data(postgres: str | None = None) -> tempfile.TemporaryDirectory[str]:
    """Point this process, and the servers that it starts, away from any real site's data."""
    directory = tempfile.TemporaryDirectory(prefix="trekant-benchmark-")
    for name in [name for name in os.environ if name.startswith(("TREKANT_", "DATABASE_URL"))]:
        del os.environ[name]
    os.environ.update(TREKANT_DATA_DIR=directory.name, DJANGO_SETTINGS_MODULE="trekant.settings")
    os.environ["TREKANT_SKIP_CHORES"] = "1"  # filling in the archive would be measured too
    if postgres:
        os.environ["DATABASE_URL"] = postgres
    return directory


def set_up_django() -> None:
    """For a benchmark that stores nothing, but uses a module that imports models."""
    with use_scratch_data():
        django.setup()


@contextmanager
def database_on(server: str) -> Iterator[str]:
    """Make a database on a PostgreSQL server, give its URL, and drop it afterwards."""
    name = f"benchmark_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=name).geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def serving(arguments: list[str], checkout: Path = CHECKOUT) -> Iterator[Running]:
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    with subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.PIPE,
        text=True,
        cwd=checkout,
        env=environment,
    ) as server:
        try:
            announced = re.search(r":(\d+)/", server.stdout.readline() if server.stdout else "")
            if not announced:
                raise SystemExit("The server did not start.")
            yield Running(int(announced[1]), server.pid)
        finally:
            server.terminate()
