import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.benchmarks.player import HttpPlayer
from tests.operations.crowd import at_a_move
from tests.processes import Server, environment, one_line, wait_until
from trekant import __version__
from trekant.operations.backups.rotation import dated_backups

ROOT = Path(__file__).parents[2]
RELEASE_3 = "4496542"
THROUGH_THE_PROXY = {
    "Host": "trekant.example.dk",
    "Origin": "https://trekant.example.dk",
    "X-Forwarded-For": "192.0.2.1",
    "X-Forwarded-Proto": "https",
}


def wheel(directory):
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", directory, ROOT]
    subprocess.run(build, check=True)
    return next(directory.glob("*.whl"))


def git_url(directory):
    return f"git+file://localhost{ROOT}"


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
        assert "--felt" in player.request("/static/site/colours.css")


def of_release_3(path):
    shown = subprocess.run(["git", "show", f"{RELEASE_3}:{path}"], cwd=ROOT, capture_output=True)
    if shown.returncode:
        pytest.skip("needs the repository's history")
    return shown.stdout.decode()


def shell(script, moves):
    for old, new in moves.items():
        script = script.replace(old, str(new))
    bare = {name: value for name, value in environment("").items() if "TREKANT" not in name}
    subprocess.run(["sh", "-ec", script], env=bare, cwd=ROOT, check=True)


@pytest.mark.install
def test_the_manual_upgrades_release_3_from_a_git_url_with_its_timer_in_place(tmp_path, closing):
    venv, data, file, backups = (tmp_path / each for each in ("venv", "data", "env", "backups"))
    (tmp_path / "pins").write_text(of_release_3("constraints.txt"))
    file.write_text(of_release_3("docs/deploy/trekant.env").replace("/var/lib/trekant", str(data)))
    backups.mkdir()
    trekant = f"TREKANT_SETTINGS_FILE={file} {venv}/bin/trekant"
    moves = {
        "/opt/trekant/bin/trekant": trekant,
        "/opt/trekant": venv,
        "/var/backups/trekant": backups,
        "systemctl": ":",  # the test starts and stops the server itself
        "\ntrekant": f"\n{trekant}",
        "'.[postgres]'": f"'trekantdomino[postgres] @ {git_url(tmp_path)}'",
    }
    pinned = f"--constraint {tmp_path}/pins {git_url(tmp_path)}@{RELEASE_3}"
    shell(f"{sys.executable} -m venv {venv}; {venv}/bin/pip install --quiet {pinned}", {})
    site = closing(Server(data, [venv / "bin/trekant"], TREKANT_SETTINGS_FILE=str(file)))
    assert site.run("--version").stdout == "trekant 2.0.0\n"
    player = closing(HttpPlayer(site.port))
    player.headers |= THROUGH_THE_PROXY
    player.start_match()
    at_a_move(player).tap()
    version = player.version
    site.stop()

    manual = (ROOT / "docs/deployment.md").read_text()
    shell(re.search(r"## Upgrade\n.*?```sh(.*?)```", manual, re.DOTALL)[1], moves)
    assert site.run("--version").stdout == f"trekant {__version__}\n"
    nightly = re.findall(
        r"^Exec\w+=(.*)", of_release_3("docs/deploy/trekant-nightly.service"), re.M
    )
    assert len(nightly) == 2
    shell("\n".join(nightly), moves)
    assert len(dated_backups(backups)) == 1
    assert "TREKANT_OPERATOR" in one_line(site.run("serve", "--bind", "127.0.0.1:0"))

    file.write_text(f"{file.read_text()}TREKANT_OPERATOR=Brikklubben\nTREKANT_CONTACT=Torvet 1\n")
    site.settings["TREKANT_SKIP_CHORES"] = "0"
    site.start()
    player.close()
    player.open_table()
    assert player.version == version
    at_a_move(player).tap()
    assert "Brikklubben" in player.request("/privatliv/")
    wait_until(lambda: dated_backups(data / "backups"))
