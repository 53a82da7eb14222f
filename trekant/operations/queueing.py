"""A worker's requests run one after another, and while they queue up, arrivals are asked to wait.

Threads that compete for the GIL all finish late. And a site that lets everyone in when it is full
is slow for all of them, so those who are here already come first.
"""

import logging
import math
import random
import re
import threading
from collections.abc import Callable, Iterable
from functools import cache
from time import monotonic
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.template.loader import render_to_string

from games.people.searches import SEARCH_RUNNER

from .logs import log_refusal
from .searcher import ProcessDied, Searcher

SLOW_SECONDS = 0.05  # Nobody waits for a request that has had its turn for this long.
MEMORY_SECONDS = 2.0  # The queue's length is averaged over about this long.
# Between these shares of the other threads in the queue, ever more arrivals are asked to wait.
CROWDED, FULL = 0.3, 0.6
RETRY_SECONDS = range(5, 16)
_GAME_OR_PAD = re.compile(r"/(spil|pointblok)/[0-9]")

logger = logging.getLogger(__name__)


class Queue:
    def __init__(self, threads: int) -> None:
        self._places = max(threads - 1, 1)
        self._turn = threading.Lock()
        self._taken_at = 0.0
        # This holds a time, and the queue's mean length then. Threads only ever replace it whole.
        self._length = (0.0, 0.0)

    def take_turn(self) -> bool:
        """Wait for the turn, and tell whether it came. A stalled request holds up nobody."""
        came = monotonic()
        has_turn = self._turn.acquire(blocking=False)
        while not has_turn and (patience := self._taken_at + SLOW_SECONDS - monotonic()) > 0:
            has_turn = self._turn.acquire(timeout=patience)
        now = monotonic()
        if has_turn:
            self._taken_at = now
        self._length = now, self._length_at(now) + (now - came) / MEMORY_SECONDS
        return has_turn

    def end_turn(self) -> None:
        self._taken_at = monotonic()  # Those who wait must not take the next holder for a slow one.
        self._turn.release()

    def _length_at(self, now: float) -> float:
        then, length = self._length
        return length * math.exp((then - now) / MEMORY_SECONDS)

    def has_room(self) -> bool:
        return self._length_at(monotonic()) / self._places < random.uniform(CROWDED, FULL)


def is_arrival(environ: WSGIEnvironment) -> bool:
    """Tell whether a browser asks for a whole page, from none of ours and for no game under way."""
    if "text/html" not in environ.get("HTTP_ACCEPT", "") or environ["REQUEST_METHOD"] != "GET":
        return False
    if _GAME_OR_PAD.match(environ["PATH_INFO"]):
        return False
    return f"//{environ.get('HTTP_HOST')}/" not in environ.get("HTTP_REFERER", "")


@cache
def _busy_page() -> bytes:
    return render_to_string("operations/busy.html").encode()


def _ask_to_wait(start_response: StartResponse) -> Iterable[bytes]:
    log_refusal("busy", "the server is full, so an arrival must wait")
    seconds = str(random.choice(RETRY_SECONDS))
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Length": str(len(_busy_page())),
        "Cache-Control": "no-store",
        "Refresh": seconds,
        "Retry-After": seconds,
        "Referrer-Policy": "no-referrer",  # The next try is then an arrival too.
    }
    start_response("503 Service Unavailable", list(headers.items()))
    return [_busy_page()]


def in_turns(application: WSGIApplication, searcher: Searcher, queue: Queue) -> WSGIApplication:
    """Run each request in its turn, which it gives up when it starts a search."""

    def queued(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_arrival(environ) and not queue.has_room():
            return _ask_to_wait(start_response)
        has_turn = queue.take_turn()

        def run_search(function: Callable[..., Any], *arguments: object) -> Any:
            nonlocal has_turn
            if has_turn:
                has_turn = False
                queue.end_turn()
            try:
                return searcher.run(function, *arguments)
            except ProcessDied as cause:
                logger.error("The search process died (%s), so this search runs here", cause)
                return function(*arguments)

        environ[SEARCH_RUNNER] = run_search
        try:
            return application(environ, start_response)
        finally:
            if has_turn:
                queue.end_turn()

    return queued
