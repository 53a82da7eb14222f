"""Dated backups, and what must never cost a good one."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.data import DATA
from tests.processes import Server, one_line, run
from trekant.operations.backups.copying import DRAFT_PREFIX
from trekant.operations.backups.rotation import contents_of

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
    assert "has only 0 players" in one_line(site.run("backup", backups / dated(2003)))
    assert files(backups) == before
    for _ in range(2):  # a new site has nothing to lose
        assert site.run("backup", tmp_path / "first").returncode == 0

    assert site.run("shell", "--command", ONE_GUEST).returncode == 0
    assert "has only 1 player," in one_line(site.run("backup", backups / dated(2003)))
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


@pytest.mark.parametrize(
    ("sql", "complaint"),
    [
        ("DELETE FROM games_player", "of games_player that is missing"),
        ("UPDATE games_game SET started_at = '2026-13-45 12:00:00'", "Cannot copy"),
        ("INSERT INTO django_migrations VALUES (999, 'games', '9999', '2030-01-01')", "newer"),
    ],
)
def test_what_restore_refuses_is_not_backed_up(site, backups, tmp_path, sql, complaint):
    with closing(sqlite3.connect(site.database)) as database, database:
        database.execute(sql)
    before = files(backups)
    assert complaint in one_line(run(tmp_path / "other", "restore", site.database))
    assert complaint in one_line(site.run("backup", "--keep", 1, backups))
    assert files(backups) == before


@pytest.mark.parametrize("kind", ["text", "another database", "another site's database"])
def test_a_file_that_is_no_backup_is_not_replaced(site, tmp_path, kind):
    file = tmp_path / "file"
    if kind == "text":
        file.write_text("my notes")
    elif kind == "another database":
        with closing(sqlite3.connect(file)) as database:
            database.execute("CREATE TABLE notes (note)")
    else:
        with closing(sqlite3.connect(shutil.copy(GOOD, file))) as database:
            database.execute("PRAGMA journal_mode=WAL")
    before = file.read_bytes()
    assert "is not a backup" in one_line(site.run("backup", file))
    assert file.read_bytes() == before


@pytest.mark.parametrize("part", ["", "-wal"])
def test_the_live_database_is_not_replaced(site, part):
    assert "live database" in one_line(site.run("backup", f"{site.database}{part}"))


def test_an_empty_file_is_replaced_also_through_a_link(site, tmp_path):
    (file := tmp_path / "file").touch()
    (tmp_path / "link").symlink_to(file)
    assert site.run("backup", tmp_path / "link").returncode == 0
    assert contents_of(file) == contents_of(GOOD)


def test_a_database_without_tables_is_not_backed_up(site, backups):
    site.database.write_bytes(b"")
    assert "never run" in one_line(site.run("backup", backups / dated(2003)))


def test_keep_needs_a_directory_and_a_number_above_zero(site, backups):
    assert "at least 1" in one_line(site.run("backup", "--keep", 0, backups))
    assert "directory" in one_line(site.run("backup", "--keep", 1, backups / "misspelt"))


def test_a_directory_that_is_missing_does_not_become_a_file(site, tmp_path):
    assert "directory" in one_line(site.run("backup", f"{tmp_path}/missing/"))
    assert not (tmp_path / "missing").exists()
