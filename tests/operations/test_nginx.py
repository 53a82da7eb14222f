"""The proxy and the settings of docs/deploy/, as written but on loopback."""

import select
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlencode

import pytest

from tests.benchmarks.player import Failure, HttpPlayer
from tests.forms import USUAL_MATCH
from tests.operations.shipped import DEPLOY, shipped
from tests.operations.test_slow_clients import CHUNKED, GET, POST, statuses_until_closed
from tests.processes import Server, required_program, reserved_port
from trekant import environment

pytestmark = pytest.mark.one_database

NAME = "trekant.example.dk"


@contextmanager
def nginx(directory, upstream, http, https):
    program = required_program(["nginx", "/usr/sbin/nginx"], "This test needs nginx installed.")
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *certificate.split(), *names.split()]
    subprocess.run(command, cwd=directory, check=True, capture_output=True)
    moves = {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80": f"listen 127.0.0.1:{http}",
        "listen 443": f"listen 127.0.0.1:{https}",
        "[::]:80": f"unix:{directory}/80",  # not every machine has IPv6
        "[::]:443": f"unix:{directory}/443",
        f"/etc/letsencrypt/live/{NAME}": directory,
        "/var/log/nginx": directory,
        "/var/www/trekant": DEPLOY,
    }
    site = shipped("nginx.conf", moves)
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    paths = "".join(f"{kind}_temp_path {directory}/{kind};" for kind in kinds)
    config = directory / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid {directory}/pid; events {{}} "
        f"http {{ access_log off; {paths} {site} }}"
    )
    command = [program, "-e", directory / "error.log", "-c", config]
    subprocess.run([*command, "-t"], check=True)
    (directory / "pid").unlink(missing_ok=True)
    with subprocess.Popen(command) as process:
        try:
            while process.poll() is None and not (directory / "pid").exists():
                time.sleep(0.02)
            yield ssl.create_default_context(cafile=directory / "fullchain.pem")
        finally:
            process.terminate()


@pytest.fixture
def proxied(tmp_path, closing):
    def start(without=None):
        http, https = closing(reserved_port()), closing(reserved_port())
        (tmp_path / "env").write_text(shipped("trekant.env", {NAME: f"127.0.0.1:{https}"}))
        settings = environment.read_settings_file(tmp_path / "env")
        settings.pop("TREKANT_DATA_DIR")
        settings.update(TREKANT_OPERATOR="Brikklubben", TREKANT_CONTACT="klub@example.dk")
        settings.pop(without, None)
        server = closing(Server(tmp_path / "data", **settings))
        trust = closing(nginx(tmp_path, server.port, http, https))
        player = closing(HttpPlayer(https))
        player.connection = HTTPSConnection("127.0.0.1", https, timeout=30, context=trust)
        player.headers["Origin"] = settings["TREKANT_BASE_URL"]
        return server, player, http

    return start


def response_to(connection, path, method="GET"):
    connection.request(method, path)
    with connection.getresponse() as response:
        response.body = response.read()
    connection.close()
    return response


def test_a_match_is_played_over_https(proxied):
    server, player, http = proxied()
    player.start_match()
    for _ in range(10):
        player.tap()
    assert player.version >= 3

    secure = response_to(player.connection, "/")
    assert secure.headers["Strict-Transport-Security"] == "max-age=31536000"
    kept = [each for each in secure.headers.get_all("Set-Cookie") if "Max-Age=0" not in each]
    assert kept
    assert all("Secure" in each for each in kept)
    plain = response_to(HTTPConnection("127.0.0.1", http), "/regler/")
    assert (plain.status, plain.headers["Location"][:8]) == (301, "https://")
    assert response_to(HTTPConnection("127.0.0.1", server.port), "/healthz").status == 200


def test_slow_clients_hold_nobody_up_and_are_dropped(proxied, closing):
    server, player, http = proxied()
    too_large = POST + b"Content-Length: 1000000\r\n\r\n"
    halves = [b"", GET[:-4], POST + b"Content-Length: 50\r\n\r\nlevel=", POST + CHUNKED, too_large]
    clients = [closing(socket.create_connection(("127.0.0.1", http), 40)) for _ in range(200)]
    for client, half in zip(clients, halves * 40, strict=True):
        client.sendall(half)
    player.start_match()
    for _ in range(10):
        player.tap()
    assert not select.select(clients[:4], [], [], 0)[0]  # played while they were still there

    trickling = clients[1]
    for _ in range(35):
        if select.select([trickling], [], [], 1)[0]:
            break
        trickling.sendall(b"a")
    else:
        pytest.fail("A byte a second kept the connection open.")
    assert [statuses_until_closed(each) for each in clients] == [[], [], [], [], [413]] * 40
    assert server.log.read_text() == ""


@pytest.mark.parametrize(("filler", "status"), [(0, 303), (17_000, 413), (65_000, 413)])
def test_a_form_may_come_in_chunks_up_to_the_limit(proxied, filler, status):
    _, player, _ = proxied()
    player.open("/")
    form = {**USUAL_MATCH, "opponents": 1, "level": "let", "csrfmiddlewaretoken": player.token}
    headers = player.headers | {
        "Cookie": "; ".join(map("=".join, player.cookies.items())),
        "Content-Type": "application/x-www-form-urlencoded",
    }
    chunks = iter([urlencode(form).encode(), b"&filler=" + b"a" * filler])
    player.connection.request("POST", "/spil/ny/", chunks, headers)
    with player.connection.getresponse() as response:
        assert response.status == status
        assert "X-Frame-Options" in response.headers  # so the app answered, and not nginx


def test_forgetting_the_proxy_gives_a_message_and_no_redirect(proxied):
    server, player, _ = proxied(without="TREKANT_TRUSTED_PROXIES")
    with pytest.raises(Failure, match="503") as failure:
        player.open("/")
    assert "TREKANT_TRUSTED_PROXIES" in failure.value.page
    assert "TREKANT_TRUSTED_PROXIES" in server.log.read_text()


def test_a_danish_page_stands_in_while_the_app_is_down(proxied, tmp_path):
    server, player, _ = proxied()
    player.start_match()
    server.kill()
    for method in ("GET", "POST"):
        down = response_to(player.connection, player.game, method)
        assert (down.status, down.body) == (503, (DEPLOY / "down.html").read_bytes())
        assert down.headers["Content-Type"] == "text/html; charset=utf-8"
        assert down.headers["Cache-Control"] == "no-store"
    assert "client:" not in (tmp_path / "error.log").read_text()
    server.start()
    assert 'id="bord"' in player.request(player.game)


def test_a_request_for_the_metrics_never_reaches_the_app(tmp_path, closing):
    absent_app, http, https = (closing(reserved_port()) for _ in range(3))
    with nginx(tmp_path, absent_app, http, https):
        connection = HTTPConnection("127.0.0.1", http)
        assert response_to(connection, "/regler/").status == 503  # as all that is passed on
        for path in ("/metrics", "/metrics/", "/metrics?a=1", "//metrics", "/%6Detrics"):
            assert response_to(connection, path).status == 404
