import json
import re
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing as closed_after
from pathlib import Path

import pytest

from games.study.puzzles import shipped_puzzles
from tests.benchmarks.player import Failure, HttpPlayer
from tests.data import DATA
from tests.operations.crowd import audited, crowd
from tests.processes import Server, one_line, run

RELEASED = DATA / "release-1.sqlite3"
DUMP = """
from django.core.serializers import serialize
from trekant.operations.backups.copying import backed_up_models
for model in backed_up_models():
    if model.__name__ != 'Installation':
        print(serialize("jsonl", model._base_manager.order_by("pk")))
"""


def contents(site):
    dumped = site.run("shell", "--no-imports", "--command", DUMP).stdout
    return [json.loads(line) for line in dumped.splitlines() if line]


def test_a_backup_taken_during_play_restores_whole(server, tmp_path, new_database, closing):
    backup = tmp_path / "backup"
    with crowd(server.port) as (wait_for_taps, players):
        wait_for_taps(70)
        before = {game: v for player in players for game, v in dict(player.acknowledged).items()}
        # The backup may fall between two matches, when the front page has no table to show.
        match = players[0].game
        assert server.run("backup", backup).returncode == 0
        wait_for_taps(2)
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600

    restored = Server(tmp_path / "restored", **new_database())
    assert restored.run("restore", backup).returncode == 0
    versions = audited(restored)
    assert all(versions[game] >= version for game, version in before.items())

    returning = closing(HttpPlayer(closing(restored).port))
    with pytest.raises(Failure, match="404"):
        returning.request(match)
    returning.cookies = players[0].cookies
    assert 'id="bord"' in returning.request(match)
    assert "not empty" in one_line(restored.run("restore", backup))


def test_the_command_that_restore_advises_makes_room_for_it(tmp_path):
    data = tmp_path / "Application Support"
    assert run(data, "restore", RELEASED).returncode == 0
    subprocess.run(["sh", "-ec", one_line(run(data, "restore", RELEASED)).rpartition(": ")[2]])
    assert run(data, "restore", RELEASED).returncode == 0


def test_an_sqlite_site_moves_to_postgres_whole(tmp_path, new_postgres, closing):
    old, new = Server(tmp_path / "old"), Server(tmp_path / "new", **new_postgres())
    old.data_dir.mkdir()
    shutil.copy(RELEASED, old.data_dir / "trekant.sqlite3")
    old.run("migrate")
    assert "Delete it" in new.run("restore", old.data_dir / "trekant.sqlite3").stdout
    assert contents(new) == contents(old)
    assert "Åse" in str(contents(new))

    closing(HttpPlayer(closing(new).port)).start_match()  # new rows do not collide with the old
    assert len(audited(new)) == len(audited(old)) + 1


@pytest.mark.parametrize(
    ("sql", "complaint"),
    [
        (None, "not a database"),
        ("DROP TABLE django_migrations", "not a Trekantdomino database"),
        ("INSERT INTO django_migrations VALUES (999, 'games', '9999', '2030-01-01')", "newer"),
    ],
)
def test_restore_refuses_what_is_not_its_backup(tmp_path, sql, complaint):
    file = tmp_path / "file"
    file.write_bytes(RELEASED.read_bytes() if sql else b"plain text" * 100)
    if sql:
        with closed_after(sqlite3.connect(file)) as database, database:
            database.execute(sql)
    assert complaint in one_line(run(tmp_path / "data", "restore", file))


def test_restore_says_that_a_file_which_was_cut_short_is_malformed(tmp_path):
    (file := tmp_path / "file").write_bytes(RELEASED.read_bytes()[:40_000])
    assert "malformed" in one_line(run(tmp_path / "data", "restore", file))


def test_backup_and_restore_name_a_missing_file(tmp_path):
    assert "no database" in one_line(run(tmp_path, "backup", tmp_path / "file"))
    assert "Cannot read" in one_line(run(tmp_path, "restore", tmp_path / "file"))


def test_solved_puzzles_come_through_a_backup(server, tmp_path, new_database, closing):
    solver, restored = closing(HttpPlayer(server.port)), Server(tmp_path / "new", **new_database())
    solver.open("/opgaver/1/")
    solver.request("/opgaver/1/", {"action": shipped_puzzles()[1].answers[0]})
    assert server.run("backup", tmp_path / "backup").returncode == 0
    assert restored.run("restore", tmp_path / "backup").returncode == 0
    returning = closing(HttpPlayer(closing(restored).port))
    returning.cookies = solver.cookies
    assert "Du har løst <b>1</b>" in returning.request("/opgaver/")


def test_restore_says_what_it_takes_back_in_time(server, tmp_path, new_database):
    written = server.run("backup").stdout.rpartition("Wrote ")[2].strip()
    assert Path(written).parent == server.data_dir / "backups"
    said = Server(tmp_path / "new", **new_database()).run("restore", written).stdout
    assert re.search(r"back at \d{4}-\d\d-\d\d \d\d:\d\d CES?T.* erasure and sign-out", said)
    assert "Delete it" not in said


def test_a_backup_holds_no_failed_login_and_no_receipt(server, tmp_path, closing):
    guesser = closing(HttpPlayer(server.port, address="127.0.0.77"))
    guesser.open("/konto/log-ind/")
    assert "forkert" in guesser.request(
        "/konto/log-ind/", {"username": "hemmelig", "password": "a"}
    )
    assert server.run("backup", tmp_path / "backup").returncode == 0
    fernet = b"gAAAAA"  # with which each receipt's answer begins
    assert not re.search(rb"127.0.0.77|hemmelig|" + fernet, (tmp_path / "backup").read_bytes())
