import re
import select
import socket
import time
from contextlib import ExitStack, suppress

import pytest

from tests.benchmarks.player import HttpPlayer
from tests.processes import Server
from trekant.operations.worker import TIME_TO_SEND

pytestmark = pytest.mark.one_database

GET = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"
POST = b"POST /spil/ny/ HTTP/1.1\r\nHost: a\r\n"
LAST = b"GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("slow") / "data") as server:
        yield server


def connected(site):
    return socket.create_connection(("127.0.0.1", site.port), timeout=TIME_TO_SEND + 20)


def statuses_until_closed(client):
    received = b""
    with suppress(ConnectionResetError):
        while more := client.recv(65536):
            received += more
    return [int(each) for each in re.findall(rb"HTTP/1.1 (\d+)", received)]


@pytest.mark.slow
def test_half_sent_requests_hold_no_thread_and_are_dropped(site):
    halves = [b"", GET[:20], POST + b"Content-Length: 50\r\n\r\nlevel=", GET + GET[:20]]
    with ExitStack() as stack:
        clients = [stack.enter_context(connected(site)) for _ in range(80)]
        for client, half in zip(clients, halves * 20, strict=True):
            client.sendall(half)
        with HttpPlayer(site.port) as player:
            player.start_match()
        assert not select.select(clients[:3], [], [], 0)[0]  # played while they were still there

        trickling = clients[1]
        for _ in range(TIME_TO_SEND + 20):
            if select.select([trickling], [], [], 1)[0]:
                break
            trickling.sendall(b"a")
        else:
            pytest.fail("A byte a second kept the connection open.")
        assert [statuses_until_closed(each) for each in clients] == [[], [], [], [200]] * 20
    assert 1 <= site.log.read_text().count("Refused (unfinished)") <= site.worker_count


def test_requests_are_answered_however_they_are_cut_up(site):
    sent = GET + POST + b"content-LENGTH: 007\r\n\r\nlevel=1" + LAST
    for size in (1, 7, len(sent)):
        with connected(site) as client:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for start in range(0, len(sent), size):
                client.sendall(sent[start : start + size])
                time.sleep(0.002)
            assert statuses_until_closed(client) == [200, 403, 200]


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"Content-Length: 1000000\r\n\r\nlevel=", 413),
        (b"Content-Length: " + b"9" * 30 + b"\r\n\r\n", 413),
        (b"Content-Length: many\r\n\r\n", 400),
        (b"Transfer-Encoding: chunked\r\n\r\n5\r\nle", 403),
        (b"Cookie: " + b"a" * 10_000 + b"\r\n\r\n", 431),
    ],
    ids=["large", "huge", "no number", "chunked", "long header"],
)
def test_what_would_never_be_read_is_not_waited_for(site, rest, status):
    with connected(site) as client:
        client.sendall(POST + rest)
        assert statuses_until_closed(client) == [status]
    assert "127.0.0.1" not in site.log.read_text()


def test_refused_clients_that_never_close_hold_nobody_up(site):
    with ExitStack() as stack:
        clients = [stack.enter_context(connected(site)) for _ in range(100)]
        for client in clients:
            client.sendall(POST + b"Content-Length: 1000000\r\n\r\n")
        with HttpPlayer(site.port) as player:
            player.start_match()
        assert [statuses_until_closed(each) for each in reversed(clients)] == [[413]] * 100
