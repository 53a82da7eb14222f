"""The unit and the wrapper of docs/deploy/, run as far as they can be without a booted systemd."""

import os
import re
import shlex
import subprocess
from configparser import ConfigParser

import pytest

from tests.operations.shipped import DEPLOY, shipped
from tests.processes import TREKANT, one_line, required_program


@pytest.fixture
def machine(tmp_path):
    moves = {
        "/opt/trekant/bin/trekant": TREKANT[0],
        "/etc/trekant.env": tmp_path / "trekant.env",
        "/var/lib/trekant": tmp_path / "data",
        "127.0.0.1:8000": "127.0.0.1:0",
        "-u trekant": "-u root",
    }
    for name in ["trekant.service", "trekant.env", "trekant"]:
        (tmp_path / name).write_text(shipped(name, moves))
    return tmp_path


def unit(path):
    parsed = ConfigParser(interpolation=None)
    parsed.read_string(path.read_text())
    return parsed


def run_with_only(environment, *command):
    return subprocess.run(command, env=environment, cwd="/", capture_output=True, text=True)


def test_systemd_finds_no_fault_in_the_unit(machine):
    analyze = required_program(["systemd-analyze"], "This test needs systemd installed.")
    verified = run_with_only({}, analyze, "verify", machine / "trekant.service")
    assert verified.returncode == 0, verified.stderr
    assert "trekant" not in verified.stderr  # a misspelt key is only a warning


def test_the_site_is_restarted_however_often_it_fails():
    site = unit(DEPLOY / "trekant.service")
    assert (site["Service"]["Restart"], site["Unit"]["StartLimitIntervalSec"]) == ("always", "0")


def test_the_manual_installs_every_file():
    manual = (DEPLOY.parent / "deployment.md").read_text()
    named = re.findall(r"docs/deploy/(\S+)", manual)
    assert {path for each in named for path in DEPLOY.glob(each)} == set(DEPLOY.iterdir())


def test_the_site_does_not_start_until_the_settings_name_its_operator(machine):
    service = unit(machine / "trekant.service")["Service"]
    environment = dict(each.split("=") for each in shlex.split(service["Environment"]))
    refusal = one_line(run_with_only(environment, *shlex.split(service["ExecStart"])))
    assert "Set TREKANT_OPERATOR and TREKANT_CONTACT" in refusal


@pytest.mark.skipif(os.getuid() != 0, reason="runuser is for root")
def test_the_wrapper_needs_no_path_and_ignores_the_callers_settings(machine):
    required_program(["/usr/sbin/runuser"], "This test needs runuser.")
    caller = {"PATH": "/nowhere", "DATABASE_URL": "another project's"}
    refusal = run_with_only(caller, "/bin/sh", machine / "trekant", "backup", machine / "a file")
    assert f"no database at {machine}/data/" in one_line(refusal)
