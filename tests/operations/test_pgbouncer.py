"""Behind a pooler in transaction mode, where clients take turns on the server's connections."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.operations.crowd import audited, crowd
from tests.processes import Server, required_program, reserved_port

POOL = 4
SETTINGS = """
[databases]
* = host={host} port={port} user={user} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {listen}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {pool}
server_round_robin = 1
log_connections = 0
log_disconnections = 0
"""


@pytest.fixture
def pooled(new_postgres, tmp_path, closing):
    """The address of an empty database, through PgBouncer."""
    program = required_program(["pgbouncer", "/usr/sbin/pgbouncer"], "needs pgbouncer")
    direct = urlsplit(new_postgres()["DATABASE_URL"])
    if not (direct.hostname and direct.username):
        pytest.skip("needs a DATABASE_URL with a user and a host")
    port, settings = closing(reserved_port()), tmp_path / "pgbouncer.ini"
    settings.write_text(
        SETTINGS.format(
            host=direct.hostname,
            port=direct.port or 5432,
            user=direct.username,
            password=f"password={direct.password}" if direct.password else "",
            listen=port,
            pool=POOL,
        )
    )
    not_as_root = ["--user", "nobody"] if os.geteuid() == 0 else []
    command = [program, *not_as_root, settings]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as pooler:
        try:
            assert any("process up" in line for line in pooler.stderr)
            yield f"postgres://{direct.username}@127.0.0.1:{port}{direct.path}"
        finally:
            pooler.kill()


LEFT_BEHIND = """
SELECT current_setting('statement_timeout'),
    (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()),
    (SELECT count(*) FROM pg_cursors WHERE is_holdable)
"""


def test_the_site_works_and_leaves_nothing_on_the_pooled_connections(pooled, tmp_path, closing):
    shared = {"DATABASE_URL": pooled, "TREKANT_SECRET_KEY": "shared by both 0123456789 " * 2}
    with ThreadPoolExecutor(2) as threads:  # at once, so that both try to migrate
        one, other = threads.map(closing, [Server(tmp_path / name, **shared) for name in "ab"])
    with crowd(one.port) as (wait_for_taps, players):
        wait_for_taps(10)
        assert other.run("backup", tmp_path / "backup").returncode == 0
        walk = "print(len(list(Player.objects.iterator(chunk_size=1))))"
        assert other.run("shell", "--verbosity=0", "-c", walk).stdout == f"{len(players)}\n"
    stored = audited(other)
    assert all(stored[game] >= v for each in players for game, v in each.acknowledged.items())

    with ExitStack() as stack:  # each in an open transaction, so that they fill the pool
        clients = [stack.enter_context(psycopg.connect(pooled)) for _ in range(POOL)]
        assert {each.execute(LEFT_BEHIND).fetchone() for each in clients} == {("0", 0, 0)}
