"""Dated backups, and what must never cost a good one."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.data import DATA
from tests.processes import Server, one_line, run
from trekant.operations.backups import DRAFT_PREFIX, contents_of

GOOD = DATA / "release-1.sqlite3"
ONE_GUEST = "from games.models import Player; Player.objects.create()"


def dated(year):
    return f"trekant-{year}-01-01T031500Z.sqlite3"


def files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


@pytest.fixture
def backups(tmp_path):
    (directory := tmp_path / "backups #1?").mkdir()
    for year in (2001, 2002, 2003):
        shutil.copy(GOOD, directory / dated(year))
    return directory


@pytest.fixture
def site(tmp_path):
    site = Server(tmp_path / "data")
    site.data_dir.mkdir()
    site.database = shutil.copy(GOOD, site.data_dir / "trekant.sqlite3")
    return site


def test_the_newest_are_kept_and_other_files_left_alone(site, backups):
    shutil.copy(GOOD, backups / "trekant-before-upgrade.sqlite3")
    for draft in ("killed", "running"):
        (backups / f"{DRAFT_PREFIX}{draft}").mkdir()
    os.utime(backups / f"{DRAFT_PREFIX}killed", (0, 0))

    result = site.run("backup", "--keep", 2, backups)
    assert result.returncode == 0
    running, kept, new, other = sorted(path.name for path in backups.iterdir())
    assert (running, kept) == (f"{DRAFT_PREFIX}running", dated(2003))
    assert other == "trekant-before-upgrade.sqlite3"
    assert contents_of(backups / new) == contents_of(GOOD)
    assert f"Wrote {backups / new}\nDeleted {backups / dated(2002)}" in result.stdout


def test_without_keep_nothing_is_deleted(site, backups):
    assert site.run("backup", backups).returncode == 0
    assert len(files(backups)) == 4


def test_the_new_backup_outlives_one_from_a_wrong_clock(site, backups):
    shutil.copy(GOOD, backups / dated(2999))
    result = site.run("backup", "--keep", 1, backups)
    [left] = backups.iterdir()
    assert f"Wrote {left}" in result.stdout


def test_a_lost_database_costs_no_backup_even_when_play_begins_anew(
    tmp_path, backups, new_database
):
    site, before = Server(tmp_path / "data", **new_database()), files(backups)
    site.run("migrate")
    assert "is empty" in one_line(site.run("backup", "--keep", 1, backups))
    assert "is empty" in one_line(site.run("backup", backups / dated(2003)))
    assert files(backups) == before
    for _ in range(2):  # a new site has nothing to lose
        assert site.run("backup", tmp_path / "first").returncode == 0

    assert site.run("shell", "--command", ONE_GUEST).returncode == 0
    assert dated(2001) in one_line(site.run("backup", "--keep", 1, backups))
    assert before.items() < files(backups).items()


def test_a_backup_that_cannot_be_read_is_reported_and_kept(site, backups):
    (backups / dated(2001)).write_text("cut short")
    assert dated(2001) in one_line(site.run("backup", "--keep", 1, backups))
    assert files(backups).keys() & {dated(2001), dated(2002)} == {dated(2001)}


def test_a_damaged_database_is_neither_backed_up_nor_restored(site, backups, tmp_path):
    with closing(sqlite3.connect(site.database)) as database:
        [[start]] = database.execute(
            "SELECT (rootpage - 1) * page_size FROM sqlite_master, pragma_page_size"
            " WHERE name = 'django_session'"
        )
    with site.database.open("r+b") as file:
        file.seek(start)
        file.write(bytes(100))
    before = files(backups)
    assert "malformed" in one_line(site.run("backup", "--keep", 1, backups))
    assert files(backups) == before
    assert f"Cannot copy {site.database}" in one_line(run(tmp_path, "restore", site.database))


def test_a_database_without_tables_is_not_backed_up(site, backups):
    site.database.write_bytes(b"")
    assert "never run" in one_line(site.run("backup", backups / dated(2003)))


def test_keep_needs_a_directory_and_a_number_above_zero(site, backups):
    assert "at least 1" in one_line(site.run("backup", "--keep", 0, backups))
    assert "directory" in one_line(site.run("backup", "--keep", 1, backups / "misspelt"))


def test_a_directory_that_is_missing_does_not_become_a_file(site, tmp_path):
    assert "directory" in one_line(site.run("backup", f"{tmp_path}/missing/"))
    assert not (tmp_path / "missing").exists()
