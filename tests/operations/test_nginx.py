"""The proxy and the settings of docs/deployment.md, as written but on loopback."""

import re
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import pytest

from tests.benchmarks.player import Failure, HttpPlayer
from tests.processes import Server, required_program

pytestmark = pytest.mark.one_database

DOC = (Path(__file__).parents[2] / "docs/deployment.md").read_text()
NAME = "trekant.example.dk"


def block(language):
    return re.search(rf"```{language}\n(.*?)```", DOC, re.S)[1]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def nginx(directory, upstream, http, https):
    program = required_program(["nginx", "/usr/sbin/nginx"], "This test needs nginx installed.")
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", *certificate.split(), *names.split()]
    subprocess.run(command, cwd=directory, check=True, capture_output=True)
    site = (
        block("nginx")
        .replace("listen 80", f"listen 127.0.0.1:{http}")
        .replace("listen 443", f"listen 127.0.0.1:{https}")
        .replace("127.0.0.1:8000", f"127.0.0.1:{upstream}")
        .replace(f"/etc/letsencrypt/live/{NAME}", str(directory))
    )
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    paths = "".join(f"{kind}_temp_path {directory}/{kind};" for kind in kinds)
    config = directory / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid {directory}/pid; events {{}} "
        f"http {{ access_log off; {paths} {site} }}"
    )
    with subprocess.Popen([program, "-e", directory / "error.log", "-c", config]) as process:
        try:
            while process.poll() is None and not (directory / "pid").exists():
                time.sleep(0.02)
            yield ssl.create_default_context(cafile=directory / "fullchain.pem")
        finally:
            process.terminate()


@pytest.fixture
def proxied(tmp_path, closing):
    def start(without=None):
        http, https = free_port(), free_port()
        settings = dict(
            line.split("=") for line in block("ini").replace(NAME, f"127.0.0.1:{https}").split()
        )
        settings.pop("TREKANT_DATA_DIR")
        settings.pop(without, None)
        server = closing(Server(tmp_path / "data", **settings))
        trust = closing(nginx(tmp_path, server.port, http, https))
        player = closing(HttpPlayer(https))
        player.connection = HTTPSConnection("127.0.0.1", https, timeout=30, context=trust)
        player.headers["Origin"] = settings["TREKANT_BASE_URL"]
        return server, player, http

    return start


def response_to(connection, path):
    connection.request("GET", path)
    with connection.getresponse() as response:
        response.read()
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
    assert "Secure" in secure.headers["Set-Cookie"]
    plain = response_to(HTTPConnection("127.0.0.1", http), "/regler/")
    assert (plain.status, plain.headers["Location"][:8]) == (301, "https://")
    assert response_to(HTTPConnection("127.0.0.1", server.port), "/healthz").status == 200


def test_forgetting_the_proxy_gives_a_message_and_no_redirect(proxied):
    server, player, _ = proxied(without="TREKANT_TRUSTED_PROXIES")
    with pytest.raises(Failure, match="503") as failure:
        player.open("/")
    assert "TREKANT_TRUSTED_PROXIES" in failure.value.page
    assert "TREKANT_TRUSTED_PROXIES" in server.log.read_text()
