import gzip
import re
import socket
import stat
from urllib.parse import urljoin
from urllib.request import Request, urlopen

import pytest
from django.core.management import call_command

from tests.benchmarks.player import HttpPlayer
from tests.processes import Server, run


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("serve") / "data") as running:
        yield running


def test_serve_needs_no_configuration(server):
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
    pending = re.findall(r'(?:src|<link rel="(?:stylesheet|icon)" href)="([^"]+)"', page)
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
            imports = re.findall(r'from "(\./[^"]+)"', gzip.decompress(body).decode())
            pending += [urljoin(path, each) for each in imports]
    assert len(seen) > 10
    assert total <= 60_000


def one_line(result):
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line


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


@pytest.mark.django_db
def test_no_migration_is_pending(capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out
