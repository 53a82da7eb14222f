import gzip
import os
import re
import signal
import socket
import stat
import subprocess
import sys
import time
from contextlib import ExitStack
from urllib.request import Request, urlopen

import pytest
from django.core.management import call_command

from tests.benchmarks.player import HttpPlayer
from tests.processes import TREKANT, Server, environment, one_line, run

LIKE_MACOS = "import socket; del socket.TCP_DEFER_ACCEPT; from trekant.cli import main; main()"


def test_serve_needs_no_configuration(tmp_path):
    server = Server(tmp_path / "data")
    server.port = 0  # it announces the one that it got
    with server, HttpPlayer(server.port) as player:
        assert player.request("/healthz") == "ok\n"
    assert stat.S_IMODE((server.data_dir / "secret_key").stat().st_mode) == 0o600
    assert (server.data_dir / "trekant.sqlite3").exists()


def test_a_restart_resumes_the_exact_position(server):
    with HttpPlayer(server.port) as player:
        player.start_match()
        for _ in range(6):
            player.tap()
        before = player.look()
        server.kill()
        server.start()
        player.close()
        assert player.look() == before


def test_the_first_visit_with_a_game_is_small_and_its_files_are_hashed_and_long_cached(server):
    with HttpPlayer(server.port) as player:
        player.start_match()
        page = player.page
    total = len(gzip.compress(page.encode()))
    pending = re.findall(
        r'(?:src|<link rel="(?:stylesheet|icon|modulepreload)" href)="([^"]+)"', page
    )
    seen = set()
    while pending:
        if (path := pending.pop()) in seen:
            continue
        seen.add(path)
        assert re.fullmatch(r"/static/.*\.[0-9a-f]{12}\.\w+", path)
        with urlopen(Request(server.url + path, headers={"Accept-Encoding": "gzip"})) as response:
            body = response.read()
        total += len(body)
        assert "immutable" in response.headers["Cache-Control"]
        if path.endswith((".js", ".css")):
            assert response.headers["Content-Encoding"] == "gzip"
    assert len(seen) > 10
    assert total <= 70_000


def test_debug_mode_needs_no_collected_static_files(tmp_path):
    get = "from django.test import Client; print(Client().get('/regler/').status_code)"
    assert run(tmp_path, "shell", "--no-imports", "-c", get, TREKANT_DEBUG="1").stdout == "200\n"


def test_a_busy_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        bind = f"127.0.0.1:{busy.getsockname()[1]}"
        line = one_line(run(tmp_path, "serve", "--bind", bind))
    assert f"{bind} (Address already in use)" in line


def test_an_unwritable_directory_gets_one_clear_line(tmp_path):
    (tmp_path / "file").touch()  # unlike permissions, this stops root too
    assert "TREKANT_DATA_DIR" in one_line(run(tmp_path / "file" / "data", "serve"))


def test_a_malformed_address_gets_one_clear_line(tmp_path):
    assert "HOST:PORT" in one_line(run(tmp_path, "serve", "--bind", "8000"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TREKANT_BASE_URL", "example.dk"),
        ("TREKANT_BASE_URL", "https://example.dk/spil"),
        ("TREKANT_TRUSTED_PROXIES", "nginx"),
        ("TREKANT_SECRET_KEY", "short"),
        ("TREKANT_DAILY_START", "1/1 2026"),
        ("TREKANT_OTHER_GAMES", "Yatzy"),
        ("TREKANT_DEBUG", "maybe"),
        ("TREKANT_BACKUP_DIR", "~nobody-at-all/backups"),
        ("TREKANT_METRICS_TOKEN", "hemmelig"),
        ("DATABASE_URL", "mysql://user:hemmelig@127.0.0.1/name"),
        ("DATABASE_URL", "hemmelig"),
    ],
)
def test_a_bad_setting_stops_start_up_with_a_line_that_names_it(tmp_path, name, value):
    line = one_line(run(tmp_path, "serve", "--bind", "127.0.0.1:0", **{name: value}))
    assert name in line
    assert "hemmelig" not in line


def test_waiting_for_the_database_hides_its_password_and_can_be_interrupted(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"postgres://user:hemmelig@127.0.0.1:{unused.getsockname()[1]}/name"
        with subprocess.Popen(
            [*TREKANT, "serve", "--bind", "127.0.0.1:0"],
            env=environment(tmp_path, DATABASE_URL=url),
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            waiting = process.stderr.readline()
            process.send_signal(signal.SIGINT)
            [stopped] = process.stderr.readlines()
    assert "DATABASE_URL" in waiting
    assert "hemmelig" not in waiting
    assert "Stopped while waiting" in stopped


def test_ctrl_c_as_a_crowd_arrives_stops_the_worker_quietly(tmp_path):
    server = Server(tmp_path / "data")
    server.worker_count = 1  # so that an answer shows that every worker has started
    with server, ExitStack() as clients:
        urlopen(f"{server.url}/healthz").close()
        for _ in range(8):
            client = clients.enter_context(socket.create_connection((server.host, server.port)))
            client.sendall(b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")
        os.killpg(server.process.pid, signal.SIGINT)
        clients.close()
        server.process.communicate()
    assert server.log.read_text() == ""


@pytest.mark.one_database
def test_a_browsers_unused_connection_gets_no_worker_killed_at_a_stop(tmp_path):
    server = Server(tmp_path / "data", command=[sys.executable, "-c", LIKE_MACOS])
    server.worker_count = 1
    with server, socket.create_connection((server.host, server.port)):
        urlopen(f"{server.url}/healthz").close()
        time.sleep(6)  # After five seconds, gunicorn sets a silent connection aside.
        os.killpg(server.process.pid, signal.SIGINT)
        server.process.communicate()
    assert (server.process.returncode, server.log.read_text()) == (0, "")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_an_ipv6_socket_answers_ipv4_too(tmp_path):
    server = Server(tmp_path / "data")
    server.host = "[::ffff:127.0.0.1]"  # on loopback, and like [::] only with both protocols on
    with server, HttpPlayer(server.port) as player:
        player.start_match()
        assert player.game


def test_four_settings_make_the_deploy_check_clean(tmp_path):
    check, given = ["check", "--deploy", "--fail-level", "WARNING"], {}
    for name, value in {
        "TREKANT_BASE_URL": "https://trekant.example",
        "TREKANT_TRUSTED_PROXIES": "127.0.0.1",
        "TREKANT_OPERATOR": "Brikklubben",
        "TREKANT_CONTACT": "klub@example.dk",
    }.items():
        assert name in run(tmp_path, *check, **given).stderr
        given[name] = value
    assert run(tmp_path, *check, **given).returncode == 0


def test_a_port_that_is_no_number_gets_one_clear_line(tmp_path):
    assert "PORT must be a number" in one_line(run(tmp_path, "serve", PORT="http"))


def test_serve_says_which_database_it_uses_and_whether_it_has_just_made_it(server, closing):
    database = server.settings.get("DATABASE_URL", str(server.data_dir)).rpartition("/")[2]
    assert re.search(f"has just made .*{database}", server.greeting)
    closing(HttpPlayer(server.port)).start_match()
    server.kill()
    assert re.search(f"It uses .*{database}.* with 1 player.", server.start().greeting)


def test_a_stopped_sites_database_is_whole_in_one_file(tmp_path):
    with Server(tmp_path / "data") as server:
        with HttpPlayer(server.port) as player:
            player.start_match()
        server.stop()
    assert [file.name for file in server.data_dir.glob("*.sqlite3*")] == ["trekant.sqlite3"]


@pytest.mark.parametrize("hard", [256, 4096])
def test_idle_connections_past_the_limit_on_open_files_kill_no_worker(tmp_path, closing, hard):
    server = Server(tmp_path / "data", command=["prlimit", f"--nofile=256:{hard}", *TREKANT])
    server.worker_count = 1
    workers = closing(server).workers()
    player = closing(HttpPlayer(server.port))
    player.open("/")
    with ExitStack() as idle:
        for _ in range(300):
            idle.enter_context(HttpPlayer(server.port)).request("/robots.txt")
        player.start_match()
        for _ in range(20):
            player.tap()
    assert closing(HttpPlayer(server.port)).request("/healthz") == "ok\n"
    assert (server.workers(), server.log.read_text()) == (workers, "")


@pytest.mark.django_db
def test_no_migration_is_pending(capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out
