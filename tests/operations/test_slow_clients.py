"""Clients that reach `serve` with no proxy. test_nginx.py has those that come through nginx."""

import re
import select
import socket
import time
from contextlib import ExitStack, suppress

import pytest

from tests.benchmarks.player import HttpPlayer
from tests.processes import Server
from trekant.operations.server import SILENT_SECONDS, THREADS

pytestmark = pytest.mark.one_database

GET = b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n"
POST = b"POST /spil/ny/ HTTP/1.1\r\nHost: a\r\n"
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n"
LAST = b"GET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("slow") / "data")
    server.worker_count = 1
    with server:
        yield server


def connected(site):
    return socket.create_connection(("127.0.0.1", site.port), timeout=SILENT_SECONDS + 20)


def statuses_until_closed(client):
    received = b""
    with suppress(ConnectionResetError):
        while more := client.recv(65536):
            received += more
    return [int(each) for each in re.findall(rb"HTTP/1.1 (\d+)", received)]


def test_connections_that_browsers_open_ahead_of_need_hold_no_thread(site):
    with ExitStack() as stack:
        idle = [stack.enter_context(connected(site)) for _ in range(10 * THREADS)]
        with HttpPlayer(site.port) as player:  # who would give up before 10 × 5 seconds had passed
            player.start_match()
        idle[0].sendall(LAST)
        assert statuses_until_closed(idle[0]) == [200]


def test_a_few_half_sent_requests_hold_nobody_up_and_are_dropped(site):
    halves = [GET[:20], POST + b"Content-Length: 50\r\n\r\nlevel=", POST + CHUNKED + b"9\r\nle"]
    with ExitStack() as stack:
        clients = [stack.enter_context(connected(site)) for _ in halves]
        for client, half in zip(clients, halves, strict=True):
            client.sendall(half)
        with HttpPlayer(site.port) as player:
            player.start_match()
        assert not select.select(clients, [], [], 0)[0]  # played while they were still there
        assert [statuses_until_closed(each) for each in clients] == [[], [], []]
    assert site.log.read_text().count("Refused (unfinished): the client was silent") == 1
    assert "Traceback" not in site.log.read_text()


def test_requests_are_answered_however_they_are_cut_up(site):
    chunks = b"4;a=b\r\n\r\n\r\n\r\n0B\r\n0\r\n\r\nlevel=\r\n0\r\nA: b\r\n\r\n"
    sent = GET + POST + b"content-LENGTH: 007\r\n\r\nlevel=1" + POST + CHUNKED + chunks + LAST
    for size in (1, 7, len(sent)):
        with connected(site) as client:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for start in range(0, len(sent), size):
                client.sendall(sent[start : start + size])
                time.sleep(0.002)
            assert statuses_until_closed(client) == [200, 403, 403, 200]


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"Content-Length: 1000000\r\n\r\nlevel=", 413),
        (b"Content-Length: " + b"9" * 30 + b"\r\n\r\n", 413),
        (b"Content-Length: many\r\n\r\n", 400),
        (CHUNKED + b"F" * 40 + b"\r\n" + b"a" * 18_000, 413),
        (CHUNKED + (b"400\r\n" + b"a" * 1024 + b"\r\n") * 17, 413),
        (CHUNKED + b"1;" + b"a" * 30_000, 400),
        (CHUNKED + b"five\r\nle", 400),
        (CHUNKED + b"2\r\nle..0\r\n\r\n", 400),
        (b"Content-Length: 5\r\n" + CHUNKED + b"0\r\n\r\n", 400),
        (b"Transfer-Encoding: unknown\r\n\r\n0\r\n\r\n", 501),
        (b"Cookie: " + b"a" * 10_000 + b"\r\n\r\n", 431),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_request_that_is_too_large_or_malformed_is_refused_before_its_end(site, rest, status):
    with connected(site) as client:
        client.sendall(POST + b"Connection: close\r\n" + rest)
        assert statuses_until_closed(client) == [status]
    assert "127.0.0.1" not in site.log.read_text()


def new_match(site):
    """The head of a form that starts a match, less the empty line, and its body."""
    with HttpPlayer(site.port) as player:
        player.open("/")
    cookies = "; ".join(map("=".join, player.cookies.items()))
    head = f"Cookie: {cookies}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
    form = f"opponents=1&level=let&csrfmiddlewaretoken={player.token}"
    return POST + b"Connection: close\r\n" + head.encode(), form.encode()


@pytest.mark.parametrize("size", [1, 16, 1000])
def test_a_form_may_come_in_chunks(site, size):
    head, form = new_match(site)
    pieces = [form[start : start + size] for start in range(0, len(form), size)]
    chunks = b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in [*pieces, b""])
    with connected(site) as client:
        client.sendall(head + CHUNKED + chunks)
        assert statuses_until_closed(client) == [303]


@pytest.mark.parametrize(("size", "status"), [(16 * 1024, 303), (16 * 1024 + 1, 413)])
def test_a_chunked_form_has_the_same_limit_as_any_other(site, size, status):
    head, form = new_match(site)
    form = (form + b"&filler=").ljust(size, b"a")
    with connected(site) as client:
        client.sendall(head + CHUNKED + b"%x\r\n%s\r\n0\r\n\r\n" % (size, form))
        assert statuses_until_closed(client) == [status]


@pytest.mark.parametrize("framing", [b"Content-Length: 999\r\n\r\n", CHUNKED + b"999\r\n"])
def test_a_form_that_is_cut_short_is_not_acted_on(site, framing):
    head, form = new_match(site)
    with connected(site) as client:
        client.sendall(head + framing + form)
        client.shutdown(socket.SHUT_WR)
        assert statuses_until_closed(client) in ([], [400])


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_client_that_waits_is_invited_once_to_send_its_body(site, in_chunks):
    head, form = new_match(site)
    framing = CHUNKED if in_chunks else b"Content-Length: %d\r\n\r\n" % len(form)
    with connected(site) as client:
        client.sendall(head + b"Expect: 100-Continue\r\n" + framing)
        assert client.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        client.sendall(b"%x\r\n%s\r\n0\r\n\r\n" % (len(form), form) if in_chunks else form)
        assert statuses_until_closed(client) == [303]


@pytest.mark.parametrize(
    "parameter",
    [
        "charset=hex",
        "charset=idna",
        "charset=utf-7",
        "charset*=no''x",
        "charset*=idna''%ff",
        "a*=b;a*0=c",
    ],
)
def test_a_strange_charset_is_ignored_without_a_body_and_refused_with_one(site, parameter):
    header = f"Content-Type: text/plain; {parameter}\r\n".encode()
    get = b"GET /?notice=x HTTP/1.1\r\nHost: a\r\n" + header + b"\r\n"
    with connected(site) as client:
        client.sendall(get + POST + header + b"Content-Length: 3\r\n\r\na=b" + LAST)
        assert statuses_until_closed(client) == [200, 415, 200]
