"""The units and the wrapper of docs/deploy/, run as far as they can be without a booted systemd."""

import os
import re
import shlex
import shutil
import subprocess
from configparser import ConfigParser

import pytest

from tests.data import DATA
from tests.operations.shipped import DEPLOY, shipped
from tests.operations.test_backups import contents
from tests.processes import TREKANT, Server, one_line, required_program

UNITS = ["trekant.service", "trekant-nightly.service", "trekant-nightly.timer"]


@pytest.fixture
def machine(tmp_path):
    moves = {
        "/opt/trekant/bin/trekant": TREKANT[0],
        "/etc/trekant.env": tmp_path / "trekant.env",
        "/var/lib/trekant": tmp_path / "data",
        "/var/backups/trekant": tmp_path / "backups",
        "-u trekant": "-u root",
    }
    for name in [*UNITS, "trekant.env", "trekant"]:
        (tmp_path / name).write_text(shipped(name, moves))
    (tmp_path / "backups").mkdir()
    return tmp_path


def unit(path):
    parsed = ConfigParser(interpolation=None)
    parsed.read_string(path.read_text())
    return parsed


def run_with_only(environment, *command):
    return subprocess.run(command, env=environment, cwd="/", capture_output=True, text=True)


def nightly(machine, step):
    service = unit(machine / "trekant-nightly.service")["Service"]
    environment = dict(each.split("=") for each in shlex.split(service["Environment"]))
    return run_with_only(environment, *shlex.split(service[step]))


def test_systemd_finds_no_fault_in_the_units(machine):
    analyze = required_program(["systemd-analyze"], "This test needs systemd installed.")
    verified = run_with_only({}, analyze, "verify", *(machine / name for name in UNITS))
    assert verified.returncode == 0, verified.stderr
    assert "trekant" not in verified.stderr  # a misspelt key is only a warning


def test_the_site_is_restarted_however_often_it_fails():
    site = unit(DEPLOY / "trekant.service")
    assert (site["Service"]["Restart"], site["Unit"]["StartLimitIntervalSec"]) == ("always", "0")


def test_the_site_and_its_backup_have_the_same_user_and_settings():
    site, backup = (unit(DEPLOY / name)["Service"] for name in UNITS[:2])
    assert (site["User"], site["Environment"]) == (backup["User"], backup["Environment"])


def test_the_manual_installs_every_file():
    manual = (DEPLOY.parent / "deployment.md").read_text()
    named = re.findall(r"docs/deploy/(\S+)", manual)
    assert {path for each in named for path in DEPLOY.glob(each)} == set(DEPLOY.iterdir())


def test_the_nightly_backup_runs_in_an_empty_environment_and_restores(machine, new_database):
    site = Server(machine / "data", **new_database())
    assert site.run("restore", shutil.copy(DATA / "release-1.sqlite3", machine)).returncode == 0
    if url := site.settings.get("DATABASE_URL"):
        shutil.copy(DATA / "release-1-corners.sqlite3", site.data_dir / "trekant.sqlite3")
        with (machine / "trekant.env").open("a") as file:
            file.write(f"DATABASE_URL={url}?sslmode=prefer&application_name=nightly\n")
    before = contents(site)

    backup = nightly(machine, "ExecStart")
    assert (backup.returncode, backup.stderr) == (0, "")
    assert f"({len(before)} rows in all)" in backup.stdout
    assert (url.rpartition("/")[2] if url else str(site.data_dir)) in backup.stdout
    assert nightly(machine, "ExecStopPost").stdout.startswith("Deleted")

    [file] = (machine / "backups").iterdir()
    restored = Server(machine / "restored", **new_database())
    assert f"({len(before)} rows in all) into the" in restored.run("restore", file).stdout
    assert contents(restored) == before


def test_the_nightly_backup_stops_without_its_settings(machine):
    (machine / "trekant.env").unlink()
    assert "Cannot read TREKANT_SETTINGS_FILE" in one_line(nightly(machine, "ExecStart"))


@pytest.mark.skipif(os.getuid() != 0, reason="runuser is for root")
def test_the_wrapper_needs_no_path_and_ignores_the_callers_settings(machine):
    required_program(["/usr/sbin/runuser"], "This test needs runuser.")
    caller = {"PATH": "/nowhere", "DATABASE_URL": "another project's"}
    refusal = run_with_only(caller, "/bin/sh", machine / "trekant", "backup", machine / "a file")
    assert f"no database at {machine}/data/" in one_line(refusal)
