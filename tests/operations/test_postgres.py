import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing as closed_after

import psycopg
import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from tests.benchmarks.player import Failure, HttpPlayer
from tests.operations.relay import Relay
from tests.processes import Server, one_line, run
from trekant.operations.databases import _MIGRATION_LOCK
from trekant.operations.postgres import STATEMENT_SECONDS, settings_for
from trekant.operations.server import threads_on_postgres

UNCHECKED_MIGRATE = """
from django.core.management import call_command
from django.core.management.commands.migrate import Command
call_command(Command())
"""
WAITING_FOR_US = "SELECT pid FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"


@pytest.fixture
def relay(new_postgres, closing):
    return closing(Relay(new_postgres()["DATABASE_URL"]))


def status_of(port, path):
    with HttpPlayer(port) as player:
        try:
            player.request(path)
        except Failure as failure:
            return failure.status
        return player.status


def test_serve_waits_for_an_absent_database_and_says_so_once(tmp_path, relay, closing):
    server = Server(tmp_path / "data", DATABASE_URL=relay.url)
    server.log.touch()
    with ThreadPoolExecutor(1) as threads:
        starting = threads.submit(closing, server)
        while "Waiting" not in server.log.read_text() and not starting.done():
            time.sleep(0.05)
        time.sleep(2.5)
        relay.open()
        starting.result()
    assert status_of(server.port, "/healthz") == 200
    [line] = server.log.read_text().splitlines()
    assert "Waiting for the database (see DATABASE_URL)" in line


def test_serve_starts_while_another_server_drops_a_table(tmp_path, new_postgres, closing):
    database = new_postgres()
    assert run(tmp_path, "migrate", "accounts", "0003", **database).returncode == 0
    with ThreadPoolExecutor(1) as threads, psycopg.connect(database["DATABASE_URL"]) as other:
        other.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        other.execute("DROP TABLE accounts_receipt")
        starting = threads.submit(closing, Server(tmp_path / "data", **database))
        while not (other.execute(WAITING_FOR_US).fetchone() or starting.done()):
            time.sleep(0.05)
    assert status_of(starting.result().port, "/healthz") == 200


def test_a_database_that_is_up_but_refuses_gets_one_clear_line(tmp_path, new_postgres):
    url = new_postgres()["DATABASE_URL"] + "_misspelt"
    line = one_line(run(tmp_path, "serve", "--bind", "127.0.0.1:0", DATABASE_URL=url))
    assert "DATABASE_URL" in line
    assert "does not exist" in line


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_is_refused(tmp_path, new_postgres, encoding):
    database = new_postgres(f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    line = one_line(run(tmp_path, "serve", "--bind", "127.0.0.1:0", **database))
    assert f"{encoding} and not UTF8" in line


def test_the_data_in_a_refused_database_can_be_moved(tmp_path, new_postgres):
    old, new = new_postgres("ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0"), new_postgres()
    users = "from trekant.accounts.models import User; users = User.objects"
    shell, file = ["shell", "--no-imports", "-c"], tmp_path / "backup"
    run(tmp_path, *shell, UNCHECKED_MIGRATE, **old)
    run(tmp_path, *shell, f"{users}; users.create(display_name='Åse')", **old)

    assert run(tmp_path, "backup", file, **old).returncode == 0
    no_better = new_postgres("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    assert "not UTF8" in one_line(run(tmp_path, "restore", file, **no_better))
    assert run(tmp_path, "restore", file, **new).returncode == 0
    assert (
        run(tmp_path, *shell, f"{users}; print(users.get().display_name)", **new).stdout == "Åse\n"
    )


@pytest.fixture
def impatient(relay, django_db_blocker):
    """A connection through the relay, which waits for half a second."""
    relay.open()
    settings = {**settings_for(relay.url), "TIME_LIMIT": 0.5}
    with (
        django_db_blocker.unblock(),
        closed_after(ConnectionHandler({"default": settings})["default"]) as opened,
    ):
        opened.ensure_connection()
        yield opened


def test_a_slow_statement_is_stopped_on_the_server_too(impatient, relay):
    with psycopg.connect(relay.url) as other, impatient.cursor() as cursor:
        with pytest.raises(OperationalError):
            cursor.execute("SELECT pg_advisory_xact_lock(1), pg_sleep(600)")
        other.execute("SET lock_timeout = '30s'; SELECT pg_advisory_xact_lock(1)")


@pytest.mark.parametrize("step", ["commit", "rollback"])
def test_the_end_of_a_transaction_gives_up_on_a_frozen_server(impatient, relay, step):
    impatient.set_autocommit(False)
    with impatient.cursor() as cursor:
        cursor.execute("SELECT 1")
    relay.flowing.clear()
    with pytest.raises(OperationalError):
        getattr(impatient, step)()


def test_a_health_check_gives_up_on_a_frozen_server(impatient, relay):
    assert impatient.is_usable()
    relay.flowing.clear()
    assert not impatient.is_usable()


def test_a_frozen_database_fails_requests_and_play_resumes(tmp_path, relay, closing):
    relay.open()
    server = closing(Server(tmp_path / "data", DATABASE_URL=relay.url))
    player = closing(HttpPlayer(server.port))
    player.start_match()
    for _ in range(30):  # so that each thread of its worker has a connection
        before = player.look()

    relay.flowing.clear()
    with pytest.raises(Failure, match="503"):
        player.look()
    # With every one of these waiting its turn for a connection, they would outlast the client.
    with ThreadPoolExecutor(250) as threads:
        polls = threads.map(status_of, [server.port] * 250, [f"{player.game}nyt/"] * 250)
        assert status_of(server.port, "/regler/") == 200
        assert set(polls) == {503}
    assert "OperationalError" in server.log.read_text()

    relay.flowing.set()
    player.close()  # it may have been idle for longer than the server keeps it
    assert player.look() == before


def test_a_server_of_eight_workers_leaves_room_for_another(tmp_path, new_postgres, closing):
    database = new_postgres()
    server = Server(tmp_path / "data", **database)
    server.worker_count = 8
    closing(server)
    with psycopg.connect(database["DATABASE_URL"]) as holder, ThreadPoolExecutor(200) as threads:
        holder.execute("LOCK games_ratecount")  # so that every thread gets a request
        let_go_at = time.monotonic() + STATEMENT_SECONDS / 2
        statuses = threads.map(status_of, [server.port] * 200, ["/healthz"] * 200)
        time.sleep(max(let_go_at - time.monotonic(), 0))
        holder.rollback()
        assert set(statuses) == {200}
        others = "datname = current_database() AND pid != pg_backend_pid()"
        [count] = holder.execute(f"SELECT count(*) FROM pg_stat_activity WHERE {others}").fetchone()
    assert 0 < count <= 32


@pytest.mark.parametrize("workers", range(1, 14))
def test_a_server_needs_at_most_forty_connections(workers):
    assert workers * (threads_on_postgres(workers) + 1) <= 40
