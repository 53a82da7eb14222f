"""Giving up on PostgreSQL by our own clock.

A frozen server still acknowledges packets and enforces no `statement_timeout`, and behind a pooler
that setting would pass to other clients.
"""

import logging
import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

import psycopg

ROUND = 0.5  # seconds between looks at the clock

logger = logging.getLogger(__name__)


class Watchdog:
    def __init__(self) -> None:
        self._deadlines: dict[psycopg.Connection[Any], float] = {}
        self._lock = threading.Lock()
        threading.Thread(target=self._patrol, name="watchdog", daemon=True).start()

    @contextmanager
    def watching(self, connection: psycopg.Connection[Any], seconds: float) -> Iterator[None]:
        """A wait on the connection that outlasts `seconds` ends with an OperationalError."""
        with self._lock:
            self._deadlines[connection] = time.monotonic() + seconds
        try:
            yield
        finally:
            with self._lock:
                self._deadlines.pop(connection, None)

    def _patrol(self) -> None:
        while True:
            time.sleep(ROUND)
            with self._lock:
                now = time.monotonic()
                for late in [each for each, due in self._deadlines.items() if due <= now]:
                    del self._deadlines[late]
                    threading.Thread(target=_hang_up, args=[late], daemon=True).start()


@cache
def watchdog_of(pid: int) -> Watchdog:
    """One for each process, since a fork leaves threads behind."""
    return Watchdog()


def _hang_up(connection: psycopg.Connection[Any]) -> None:
    logger.warning("Hanging up on the database, which did not answer in time")
    # Through a copy, since the waiting thread may close its descriptor meanwhile.
    with (
        suppress(psycopg.Error, OSError),
        socket.socket(fileno=os.dup(connection.fileno())) as line,
    ):
        with suppress(psycopg.Error):
            connection.cancel_safe(timeout=1)  # or a live server would carry on with the statement
        line.shutdown(socket.SHUT_RDWR)
