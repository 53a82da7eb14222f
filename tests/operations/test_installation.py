"""The secret key and the first daily round stay what the stored data needs."""

import stat
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from daily import clock as daily_clock
from daily.models import Day, MarginCount
from tests.benchmarks.player import HttpPlayer
from tests.data import DATA
from tests.processes import Server, one_line, run
from trekant.operations import checks

GIVEN = {"TREKANT_SECRET_KEY": "a-key-from-the-settings-0123456789" * 2}
ANOTHER = {"TREKANT_SECRET_KEY": "another-key-from-the-settings-0123456789" * 2}


def key_of(site):
    return site.settings.get("TREKANT_SECRET_KEY") or (site.data_dir / "secret_key").read_text()


@pytest.mark.parametrize("key", [{}, GIVEN], ids=["generated", "given"])
def test_an_account_stays_signed_in_on_a_new_machine(tmp_path, new_database, closing, key):
    old = closing(Server(tmp_path / "old", **new_database(), **key))
    member = closing(HttpPlayer(old.port))
    member.open("/konto/opret/")
    member.request("/konto/opret/", {"username": "Åse", "new_password": "rødgrød med fløde"})
    assert old.run("backup", tmp_path / "backup").returncode == 0

    new = closing(Server(tmp_path / "new", **new_database()))  # installing starts it
    new.kill()
    first_key = key_of(new)
    assert "backup's secret key" in new.run("restore", tmp_path / "backup").stdout
    returning = closing(HttpPlayer(new.start().port))
    returning.cookies = member.cookies
    assert "Åse" in returning.request("/konto/data/")
    assert key_of(new) == key_of(old)
    assert stat.S_IMODE((new.data_dir / "secret_key").stat().st_mode) == 0o600
    assert [path.read_text() for path in new.data_dir.glob("secret_key.*")] == [first_key]


def test_restore_refuses_a_setting_that_would_hide_the_backups_key(tmp_path):
    old, new, backup = tmp_path / "old", tmp_path / "new", tmp_path / "backup"
    assert "holds no secret key" in run(old, "restore", DATA / "release-2.sqlite3").stdout
    assert run(old, "backup", backup, **GIVEN).returncode == 0
    assert "TREKANT_SECRET_KEY" in one_line(run(new, "restore", backup, **ANOTHER))
    assert run(new, "restore", backup, **GIVEN).returncode == 0


def test_another_key_neither_serves_nor_backs_up(server, tmp_path):
    for command in (["serve", "--bind", "127.0.0.1:0"], ["backup", tmp_path / "backup"]):
        line = one_line(run(server.data_dir, *command, **server.settings, **ANOTHER))
        assert "TREKANT_SECRET_KEY" in line


def test_two_servers_that_each_generated_a_key_do_not_both_start(tmp_path, new_postgres, closing):
    database = new_postgres()
    closing(Server(tmp_path / "one", **database))
    line = one_line(run(tmp_path / "other", "serve", "--bind", "127.0.0.1:0", **database))
    assert "secret key" in line


def test_the_key_can_be_changed_on_purpose(db, settings):
    checks.match_installation()
    first = settings.SECRET_KEY
    settings.SECRET_KEY += "new"
    call_command("rekey")
    checks.match_installation()
    settings.SECRET_KEY = first
    with pytest.raises(CommandError, match="rekey"):
        checks.match_installation()


def test_a_new_database_takes_any_key(tmp_path):
    assert run(tmp_path, "rekey").returncode == 0


@pytest.mark.parametrize("changed", [date(2025, 1, 1), date(2026, 6, 5), date(2027, 1, 1)])
def test_the_start_can_change_until_a_day_is_played(db, settings, caplog, changed):
    played = date(2026, 6, 10)
    Day.objects.create(date=date(2026, 1, 1))  # which only the computers have played
    for start in (date(2026, 1, 1), date(2026, 6, 1)):
        settings.DAILY_START = start
        checks.match_installation()
    MarginCount.objects.create(day=played, margin=0, count=1)
    assert (daily_clock.number(played), caplog.text) == (10, "")

    settings.DAILY_START = changed
    checks.match_installation()
    assert daily_clock.number(played) == 10
    assert "stays 2026-06-01" in caplog.text


def test_an_earlier_releases_days_are_not_hidden(visitor, clock, settings):
    visitor.start_daily()
    settings.DAILY_START = date(2026, 7, 1)
    checks.match_installation()
    assert daily_clock.first_day() == date(2026, 6, 10)
