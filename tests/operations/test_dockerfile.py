"""The Dockerfile's own steps, run in a sandbox, since no image can be built in CI.

The machine's /usr stands in for the base image. The site then runs as the Dockerfile's user, with
no passwd entry and nothing writable but its volume: not /tmp, and not /dev/shm.
"""

import json
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest

from tests.benchmarks.player import HttpPlayer
from tests.processes import required_program, reserved_port, wait_until
from trekant.operations.backups.rotation import dated_backups

pytestmark = [
    pytest.mark.install,
    pytest.mark.skipif(os.getuid() != 0, reason="only root can become the image's user"),
]

ROOT = Path(__file__).parents[2]
PATH = "/usr/local/bin:/usr/bin:/usr/sbin"


def instructions():
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    return re.findall(r"^([A-Z]+) (.*)", text, re.MULTILINE)


class Image:
    def __init__(self, root):
        self.root, self.told = root, dict(instructions())
        self.bwrap = required_program(["bwrap"], "This test needs bubblewrap installed.")
        for directory in ("usr/local", "tmp"):
            (root / directory).mkdir(parents=True)
        self._build_step("/usr/bin/python3 -m venv /usr/local")
        for word, rest in instructions():
            if word == "COPY":
                self._copy(*rest.split())
            elif word == "RUN":
                self._build_step(rest)
            else:
                assert word in ("FROM", "USER", "ENV", "VOLUME", "EXPOSE", "HEALTHCHECK", "CMD")
        self.volume = root / self.told["VOLUME"].lstrip("/")

    def _sandbox(self, bind):
        command = [self.bwrap, "--die-with-parent", "--bind", self.root, "/", "--chdir", "/"]
        for name in ("usr", "etc", "bin", "lib", "lib64"):
            command += ["--ro-bind-try", f"/{name}", f"/{name}"]
        return [*command, bind, self.root / "usr/local", "/usr/local", "--dev", "/dev"]

    def _copy(self, source, target):
        for name in re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
            (directory := self.root / target.lstrip("/")).mkdir(exist_ok=True)
            subprocess.run(["cp", "-r", ROOT / source / name, directory], check=True)

    def _build_step(self, script):
        """With this machine's own settings for reaching a package index."""
        lent = [w for each in (Path.home(), "/opt", "/run") for w in ("--ro-bind-try", each, each)]
        command = [*self._sandbox("--bind"), *lent, "sh", "-ec", script]
        subprocess.run(command, env={**os.environ, "PATH": PATH}, check=True)

    def start(self, command, port, *mounts):
        user, group = self.told["USER"].split(":")
        limits = ["--bind", self.volume, self.told["VOLUME"], *mounts]
        limits += ["--remount-ro", "/dev", "--remount-ro", "/", "--unshare-pid", "--proc", "/proc"]
        limits += ["setpriv", "--reuid", user, "--regid", group, "--clear-groups"]
        given = dict(each.split("=") for each in self.told["ENV"].split())
        (self.root / "proc").mkdir(exist_ok=True)
        return subprocess.Popen(
            [*self._sandbox("--ro-bind"), *limits, *command],
            env={**given, "PATH": PATH, "PORT": str(port)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def is_healthy(self, port):
        check = self.start(["sh", "-c", self.told["HEALTHCHECK"].partition("CMD ")[2]], port)
        check.communicate()
        return check.returncode == 0


def test_the_site_runs_as_the_dockerfile_says_with_only_its_volume_writable(tmp_path, closing):
    image, port = Image(tmp_path / "image"), closing(reserved_port())
    assert not image.told["USER"].startswith(("0", "root"))
    assert not image.is_healthy(port)

    (key := tmp_path / "secret_key").write_text("0123456789" * 5)
    key.chmod(0o444)  # and root's, as a host mounts a secret
    site = image.start(json.loads(image.told["CMD"]), port, "--ro-bind", key, "/data/secret_key")
    try:
        assert f"running at http://127.0.0.1:{port}/" in site.stdout.readline(), site.stdout.read()
        assert image.is_healthy(port)
        socket.create_connection(("127.0.0.2", port)).close()  # so it listens on all addresses
        with HttpPlayer(port, level="ekspert") as player:  # who thinks in another process
            player.start_match()
            while player.next_tap().kind not in ("next", "start"):
                player.tap()
        wait_until(lambda: dated_backups(image.volume / "backups"))
    finally:
        site.kill()
        said = site.communicate()[0]
    assert not re.search("ERROR|WARNING|Traceback", said)
