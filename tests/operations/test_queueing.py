"""A worker's queue. How well it bears a rush is for tests/benchmarks/load.py to say."""

import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from games.people.searches import SEARCH_RUNNER
from trekant.operations import queueing
from trekant.operations.queueing import Queue, in_turns

pytestmark = pytest.mark.quick

PAGE = {
    "REQUEST_METHOD": "GET",
    "PATH_INFO": "/",
    "HTTP_HOST": "spil.dk",
    "HTTP_ACCEPT": "text/html,*/*;q=0.8",
}


class Clock:
    """It stands still, but for the time that a request waits for its turn."""

    now = 1000.0

    def __call__(self):
        return self.now


class BusyTurn:
    """Each request must wait 40 ms for it."""

    def __init__(self, clock):
        self.clock = clock

    def acquire(self, blocking=True, timeout=None):
        self.clock.now += 0.04 * blocking
        return blocking

    def release(self):
        pass


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(queueing, "monotonic", clock := Clock())
    return clock


def site(environ, start_response):
    start_response("200 OK", [])
    return [b"the site"]


def ask(queue, **environ):
    answer = []
    body = in_turns(site, None, queue)({**PAGE, **environ}, lambda *head: answer.extend(head))
    return int(answer[0][:3]), dict(answer[1]), b"".join(body).decode()


def crowded(clock, at_once):
    """Return a queue of eight threads, in which this many have been waiting for ten seconds."""
    queue = Queue(8)
    queue.take_turn()
    queue._turn = BusyTurn(clock)
    for _ in range(250):
        came = clock.now
        for _ in range(at_once):
            clock.now = came
            queue.end_turn()
            assert queue.take_turn()
    queue._turn = threading.Lock()
    return queue


@pytest.mark.parametrize("referer", ["", "https://www.google.dk/", "https://spil.dk.example/"])
def test_a_full_server_asks_an_arrival_to_wait_on_a_page_that_tries_again(clock, referer):
    status, headers, page = ask(crowded(clock, 7), HTTP_REFERER=referer)
    assert (status, headers["Cache-Control"]) == (503, "no-store")
    assert 5 <= int(headers["Refresh"]) == int(headers["Retry-After"]) <= 15
    assert "så åbner Trekantdomino af sig selv" in page
    assert "/static/" not in page


@pytest.mark.parametrize(
    "environ",
    [
        {"HTTP_REFERER": "https://spil.dk/spil/7/"},
        {"PATH_INFO": "/spil/7/"},
        {"REQUEST_METHOD": "POST"},
        {"HTTP_ACCEPT": "*/*"},
    ],
    ids=[
        "a link of ours",
        "a table from a message",
        "a form",
        "a tap, a poll, a script or a monitor",
    ],
)
def test_a_full_server_goes_on_with_those_who_are_here(clock, environ):
    assert ask(crowded(clock, 7), **environ)[0] == 200


def test_a_short_queue_turns_nobody_away_and_a_long_one_is_soon_forgotten(clock):
    assert {ask(crowded(clock, 2))[0] for _ in range(20)} == {200}
    queue = crowded(clock, 7)
    clock.now += 3
    assert {ask(queue)[0] for _ in range(20)} == {200}


@pytest.mark.parametrize("searches", [False, True])
def test_a_request_holds_the_turn_until_it_searches_or_ends(searches):
    queue, held = Queue(8), []

    def note():
        held.append(queue._turn.locked())

    def application(environ, start_response):
        note()
        if searches:
            environ[SEARCH_RUNNER](note)
        return []

    searcher = SimpleNamespace(run=lambda function: function())
    in_turns(application, searcher, queue)({**PAGE}, None)
    note()
    assert held == [True, False, False][: 2 + searches]


@contextmanager
def stalled(queue):
    assert queue.take_turn()
    yield
    queue.end_turn()


def test_a_stalled_request_neither_holds_the_others_up_nor_counts_as_a_crowd(clock):
    with stalled(queue := Queue(8)):
        clock.now += 1
        assert {ask(queue)[0] for _ in range(500)} == {200}
    assert queue.take_turn()
