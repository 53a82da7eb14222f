import subprocess
import sys
from pathlib import Path

import pytest

from tests.benchmarks.player import HttpPlayer
from tests.processes import Server
from trekant import __version__

ROOT = Path(__file__).parents[2]


def wheel(directory):
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", directory, ROOT]
    subprocess.run(build, check=True)
    return next(directory.glob("*.whl"))


def git_url(directory):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.install
@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_fresh_install_serves_a_round(tmp_path, source):
    programs = tmp_path / "venv/bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    pinned = ["--constraint", ROOT / "constraints.txt"]
    subprocess.run([programs / "pip", "install", "--quiet", *pinned, source(tmp_path)], check=True)

    server = Server(tmp_path / "data", command=[programs / "trekant"])
    assert server.run("--version").stdout == f"trekant {__version__}\n"
    assert {"serve", "replay", "backup", "migrate"} <= set(server.run("--help").stdout.split())
    with server, HttpPlayer(server.port) as player:
        assert "af 100 kampe" in player.request("/strategi/")
        assert "Vis løsningen" in player.request("/opgaver/600/")
        player.start_match()
        while player.next_tap().kind not in ("next", "start"):
            player.tap()
        assert "Gennemgang" in player.page
        assert "--felt" in player.request("/static/css/site.css")
