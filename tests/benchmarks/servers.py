"""Servers for a benchmark, on loopback, with data that is thrown away afterwards."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

SITE = ["-c", "from trekant.cli import main; main()", "serve", "--bind", "127.0.0.1:0"]
BARE = ["-m", "tests.benchmarks.bare"]


class Running(NamedTuple):
    port: int
    pid: int


def use_scratch_data(postgres: str | None = None) -> tempfile.TemporaryDirectory[str]:
    """Point this process, and the servers that it starts, away from any real site's data."""
    directory = tempfile.TemporaryDirectory(prefix="trekant-benchmark-")
    for name in [name for name in os.environ if name.startswith(("TREKANT_", "DATABASE_URL"))]:
        del os.environ[name]
    os.environ.update(TREKANT_DATA_DIR=directory.name, DJANGO_SETTINGS_MODULE="trekant.settings")
    if postgres:
        os.environ["DATABASE_URL"] = postgres
    return directory


@contextmanager
def serving(arguments: list[str]) -> Iterator[Running]:
    with subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            announced = re.search(r":(\d+)/", server.stdout.readline() if server.stdout else "")
            if not announced:
                raise SystemExit("The server did not start.")
            yield Running(int(announced[1]), server.pid)
        finally:
            server.terminate()
