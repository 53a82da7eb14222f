"""A migration has a copy to go back to, and a later release's database is left alone."""

import os
import signal
import time
from datetime import timedelta

import pytest

from tests.benchmarks.player import HttpPlayer
from tests.data import DATA
from tests.operations.test_backups import contents
from tests.operations.upgrading import in_place
from tests.processes import Server, one_line, run
from trekant.operations.backups.rotation import contents_of

RELEASED = DATA / "release-2.sqlite3"
LATER = """
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
MigrationRecorder(connection).record_applied("games", "9999_later")
"""
FAILING = """
from unittest.mock import patch
from django.core.management import call_command
with patch("django.core.management.commands.migrate.Command.handle", side_effect=SystemExit):
    call_command("migrate")
"""
# Migrates until the first record that Django writes outside its migration's transaction.
KILLED = """
import os, signal
from unittest.mock import patch
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
record, hit = MigrationRecorder.record_applied, set()
def record_unless_killed(recorder, *key):
    if not connection.in_atomic_block and key not in hit:
        hit.add(key)
        {}
    record(recorder, *key)
with patch.object(MigrationRecorder, "record_applied", record_unless_killed):
    while True:
        try:
            call_command("migrate", verbosity=0)
        except KeyboardInterrupt:
            continue
        break
print(len(hit))
"""
ONE_BY_ONE = """
from trekant.operations.databases import Schema, apply_migrations
steps = Schema("default").pending
for done, step in enumerate(steps, 1):
    apply_migrations([step], "default")
    assert Schema("default").pending == steps[done:], step
print(len(steps))
"""


@pytest.fixture
def site(tmp_path, new_database):
    site = Server(tmp_path / "site", **new_database())
    in_place(site, RELEASED)
    return site


def copies(site):
    return sorted(site.data_dir.glob("before-upgrade/*"))


def test_serve_keeps_one_copy_as_the_release_left_it_for_fourteen_days(site, closing, tmp_path):
    closing(site).kill()
    [copy] = copies(site)
    assert contents_of(copy) == contents_of(RELEASED)
    [line] = site.log.read_text().splitlines()
    assert str(copy) in line
    assert "14 days" in line
    assert Server(tmp_path / "back").run("restore", copy).returncode == 0

    site.start()
    for days, left in [(13, [copy]), (15, [])]:
        os.utime(copy, (time.time() - timedelta(days).total_seconds(),) * 2)
        assert site.run("prune").returncode == 0
        assert copies(site) == left


def test_a_new_site_needs_no_copy(server):
    assert (copies(server), server.log.read_text()) == ([], "")


def test_a_migration_that_keeps_failing_keeps_one_copy(site):
    for _ in range(2):
        assert "To go back" in site.run("shell", "--command", FAILING).stderr
    assert len(copies(site)) == 1


def test_nothing_touches_an_earlier_releases_data_without_a_copy(site, tmp_path):
    (site.data_dir / "before-upgrade").touch()  # unlike permissions, this stops root too
    assert "no copy can be kept" in one_line(site.run("serve", "--bind", "127.0.0.1:0"))
    assert "not empty" in one_line(site.run("restore", RELEASED))
    assert "not migrated" in one_line(site.run("prune"))
    assert site.run("backup", tmp_path / "backup").returncode == 0
    assert contents_of(tmp_path / "backup") == contents_of(RELEASED)


def test_a_later_releases_database_gets_one_clear_line(site):
    assert site.run("shell", "--command", LATER).returncode == 0
    for command in (["serve", "--bind", "127.0.0.1:0"], ["migrate"], ["prune"]):
        assert "A newer release wrote" in one_line(site.run(*command))


def test_a_migrate_that_is_killed_between_a_commit_and_its_record_recovers(site, closing, tmp_path):
    killed = site.run("shell", "--command", KILLED.format("os.kill(os.getpid(), signal.SIGKILL)"))
    assert killed.returncode == -signal.SIGKILL
    assert site.run("backup", tmp_path / "backup").returncode == 0
    assert Server(tmp_path / "back").run("restore", tmp_path / "backup").returncode == 0
    closing(HttpPlayer(closing(site).port)).start_match()


@pytest.mark.parametrize("name", [None, "release-1", "release-2-tables"])
def test_a_stop_at_every_such_moment_leaves_the_same_rows(tmp_path, new_database, name):
    calm, stopped = (Server(tmp_path / each, **new_database()) for each in ("calm", "stopped"))
    for site in (calm, stopped) if name else ():
        in_place(site, DATA / f"{name}.sqlite3")
    assert calm.run("migrate").returncode == 0
    script = KILLED.format("raise KeyboardInterrupt")
    result = stopped.run("shell", "--no-imports", "--command", script)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) >= 1
    assert rows_by_model(stopped) == rows_by_model(calm)


def test_no_migration_is_taken_for_applied_before_it_is(tmp_path, new_database):
    result = run(tmp_path, "shell", "--no-imports", "--command", ONE_BY_ONE, **new_database())
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) > 50


def rows_by_model(site):
    """Migrations make up some values, such as tokens, so those are not compared."""
    made_up = ("token", "made_at", "last_used")
    return [
        (row["model"], row["pk"], {k: v for k, v in row["fields"].items() if k not in made_up})
        for row in contents(site)
    ]
