"""The `trekant` command as a real process."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

TREKANT = [str(Path(sys.executable).with_name("trekant"))]


def environment(data_dir, **settings):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("TREKANT_", "DJANGO_", "DATABASE_URL"))
    }
    return {**inherited, "TREKANT_DATA_DIR": str(data_dir), **settings}


def run(data_dir, *arguments, command=TREKANT, **settings):
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=environment(data_dir, **settings),
        capture_output=True,
        text=True,
        timeout=120,
    )


class Server:
    """`trekant serve` on loopback, in a process group of its own."""

    def __init__(self, data_dir, command=TREKANT, **settings):
        self.data_dir, self.command, self.settings = data_dir, command, settings
        self.log = Path(f"{data_dir}.log")
        self.port = 0

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--bind", f"127.0.0.1:{self.port}", "--workers", "2"],
                env=environment(self.data_dir, **self.settings),
                cwd=self.log.parent,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
            )
        announced = re.search(r"(http://127.0.0.1:(\d+))/", self.process.stdout.readline())
        assert announced, self.log.read_text()
        self.url, self.port = announced[1], int(announced[2])
        return self

    def kill(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        if self.process.returncode is None:
            self.kill()
