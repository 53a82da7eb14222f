"""What reaches the disk, and when. strace shows the system calls of real processes."""

import re
import shutil
import sqlite3
import stat
from collections import Counter
from contextlib import closing as closed_after

import pytest

from tests.benchmarks.player import HttpPlayer
from tests.data import DATA
from tests.operations.crowd import at_a_move
from tests.processes import TREKANT, Server, required_program, run
from trekant.operations.sqlite import WAL_LIMIT
from trekant.operations.sqlite.base import has_wal_reset_bug

pytestmark = pytest.mark.one_database

FILES = ["trekant.sqlite3", "trekant.sqlite3-wal", "trekant.sqlite3-shm", "secret_key"]
# Bytes of the -shm file that SQLite locks: sqlite.org/walformat.html#wal_locks
WRITE_LOCK, CHECKPOINT_LOCK = 120, 121
SHELL = ["shell", "--no-imports", "--command"]
CREATE = "from django.db import connection as c; c.cursor().execute('CREATE TABLE filler (data)')"


def as_version(version):
    """A script's first line, after which the site takes its SQLite to be of that version."""
    return f"import sqlite3; sqlite3.sqlite_version_info = {version}\n"


WITH_BUG, MENDED = as_version((3, 51, 2)), as_version((3, 51, 3))


def traced(log, calls):
    strace = required_program(["strace"], "needs strace")
    return [strace, "-f", "--seccomp-bpf", "-y", "-o", log, "-e", f"trace={calls}", *TREKANT]


def test_a_move_is_synced_before_its_answer(tmp_path):
    log = tmp_path / "calls"
    command = traced(log, "pwrite64,fsync,fdatasync,recvfrom,sendto")
    with Server(tmp_path / "data", command) as server, HttpPlayer(server.port) as player:
        player.start_match()
        for _ in range(5):
            at_a_move(player).tap()
        player.look()  # by now the last move's calls are in the log
    signs = {
        "P": rf'"POST {player.game}',
        "w": r"pwrite64\(\d+<[^>]*-wal>",
        "S": r"sync\(\d+<[^>]*-wal>",
        "A": r'sendto\(.*"HTTP/1.1 ',
    }
    lines = log.read_text().splitlines()
    story = "".join(sign for line in lines for sign in signs if re.search(signs[sign], line))
    moves = re.findall("P[^A]*A", story)
    assert len(moves) == 5
    assert all(re.fullmatch("P[wS]*wSA", move) for move in moves)


WRITERS = """
import os
from contextlib import nullcontext
from concurrent.futures import ThreadPoolExecutor
from django.conf import settings
from django.db import connection, transaction

def write(number):
    longest = 0
    for turn in range(60):
        with transaction.atomic() if number % 2 else nullcontext():
            connection.cursor().execute("INSERT INTO filler VALUES (randomblob(100000))")
        longest = max(longest, os.path.getsize(settings.DATA_DIR / "trekant.sqlite3-wal"))
        if number == 0:
            connection.close()  # as a connection that lasts one request
    return longest

connection.ensure_connection()
with ThreadPoolExecutor(3) as threads:
    print(max(threads.map(write, range(3))))
"""


def test_no_checkpoint_overlaps_a_commit_and_the_wal_stays_short(tmp_path):
    run(tmp_path, *SHELL, CREATE)
    log = tmp_path / "calls"
    *strace, trekant = traced(log, "fcntl,pwrite64")
    three_at_once = ["sh", "-c", '"$@" & "$@" & "$@" & wait', "sh", trekant]
    with closed_after(sqlite3.connect(tmp_path / FILES[0])) as watcher:
        watcher.execute("SELECT * FROM filler")  # so that no writer is the last to close
        result = run(tmp_path, *SHELL, WITH_BUG + WRITERS, command=[*strace, *three_at_once])
        assert watcher.execute("SELECT count(*) FROM filler").fetchone() == (3 * 3 * 60,)
        assert watcher.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert max(map(int, result.stdout.split())) < 3 * WAL_LIMIT  # of 54 MB written

    holding, seen = set(), Counter()
    for thread, call in whole_calls(log):
        if lock := re.search(
            r"-shm>, F_SETLK, {l_type=(\w+),.* l_start=(\d+), l_len=1}\) += 0", call
        ):
            kind, byte = lock[1], int(lock[2])
            (holding.add if kind == "F_WRLCK" else holding.discard)((thread, byte))
            if byte == CHECKPOINT_LOCK:  # both as it is taken and as it is let go
                assert (thread, WRITE_LOCK) in holding
                seen["checkpoint"] += kind == "F_WRLCK"
        elif re.match(r"pwrite64\(\d+<[^>]*-wal>", call):
            assert all(byte != CHECKPOINT_LOCK for _, byte in holding)
            seen["commit"] += 1
    assert seen["checkpoint"] >= 5
    assert seen["commit"] >= 3 * 3 * 60


def whole_calls(log):
    """strace cuts a call in two when another thread's comes between."""
    begun = {}
    for line in log.read_text().splitlines():
        thread, call = line.split(maxsplit=1)
        if call.endswith(" <unfinished ...>"):
            begun[thread] = call.removesuffix(" <unfinished ...>")
        else:
            yield thread, begun.pop(thread, "") + re.sub(r"^<\.\.\. \w+ resumed>", "", call)


LONG_READ = """
import os, sqlite3
from django.conf import settings
from django.db import connection

def write(times):
    for _ in range(times):
        connection.cursor().execute("INSERT INTO filler VALUES (randomblob(1000000))")
    print(os.path.getsize(settings.DATA_DIR / "trekant.sqlite3-wal"))

reader = sqlite3.connect(settings.DATA_DIR / "trekant.sqlite3")
reader.execute("BEGIN").execute("SELECT * FROM filler")
write(10)
reader.rollback()
write(3)
"""


@pytest.mark.parametrize("library", [WITH_BUG, MENDED], ids=["with the bug", "mended"])
def test_the_wal_shrinks_again_after_a_long_read(tmp_path, library):
    run(tmp_path, *SHELL, CREATE)
    during, after = map(int, run(tmp_path, *SHELL, library + LONG_READ).stdout.split())
    assert after <= WAL_LIMIT < during


@pytest.mark.parametrize(
    ("last_with_bug", "first_mended"),
    [((3, 44, 5), (3, 44, 6)), ((3, 50, 6), (3, 50, 7)), ((3, 51, 2), (3, 51, 3))],
)
def test_the_fix_and_its_backports_are_known(last_with_bug, first_mended):
    assert has_wal_reset_bug(last_with_bug)
    assert not has_wal_reset_bug(first_mended)


def test_a_backport_covers_only_its_own_series():
    assert all(map(has_wal_reset_bug, [(3, 40, 1), (3, 45, 0), (3, 49, 9), (3, 51, 0)]))
    assert not any(map(has_wal_reset_bug, [(3, 44, 7), (3, 53, 0), (4, 0, 0)]))


WHO_CHECKPOINTS = """
from unittest.mock import patch
from django.db import connection

with patch("trekant.operations.sqlite.base.DatabaseWrapper._checkpoint") as guard:
    connection.cursor().execute("INSERT INTO filler VALUES (randomblob(5000000))")
    [pages] = connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone()
print(*["the site"] if guard.called else [], *["SQLite"] if pages else [])
"""


def test_the_guard_is_off_where_sqlite_is_mended(tmp_path):
    run(tmp_path, *SHELL, CREATE)
    assert run(tmp_path, *SHELL, WITH_BUG + WHO_CHECKPOINTS).stdout == "the site\n"
    assert run(tmp_path, *SHELL, MENDED + WHO_CHECKPOINTS).stdout == "SQLite\n"


def test_dbshell_makes_no_checkpoints(tmp_path):
    required_program(["sqlite3"], "needs the sqlite3 command")
    assert run(tmp_path, "dbshell", "--", "PRAGMA wal_autocheckpoint").stdout == "0\n"


def test_dbshell_leaves_no_orphan_to_stop_a_backup(tmp_path):
    required_program(["sqlite3"], "needs the sqlite3 command")
    shutil.copy(DATA / "release-3.sqlite3", tmp_path / "trekant.sqlite3")
    assert "FOREIGN KEY" in run(tmp_path, "dbshell", "--", "DELETE FROM games_player").stderr
    assert run(tmp_path, "backup", tmp_path / "backup").returncode == 0


def test_only_the_owner_can_read_the_files_in_an_open_directory(tmp_path):
    data = tmp_path / "data"
    data.mkdir()
    data.chmod(0o755)
    with Server(data) as server:
        for _ in ("new files", "files that were left open to all"):
            with HttpPlayer(server.port) as player:
                player.start_match()
            server.kill()
            assert {stat.S_IMODE((data / name).stat().st_mode) for name in FILES} == {0o600}
            for name in FILES:
                (data / name).chmod(0o664)
            server.start()
