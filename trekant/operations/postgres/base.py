"""This is Django's PostgreSQL backend, with a time limit that the client enforces.

No option of libpq does that: a frozen server still acknowledges packets, and enforces no
`statement_timeout`. Behind a pooler, that setting would also pass on to other clients.
"""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any

import psycopg
from django import db
from django.db.backends.postgresql import base
from psycopg import pq
from psycopg.conninfo import make_conninfo

logger = logging.getLogger(__name__)

_deadlines: dict[psycopg.Connection[Any], float] = {}
_is_down = threading.Event()
_reconnecting = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    """The limit is the setting TIME_LIMIT, which only a process that serves requests has."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._wrappers = ExitStack()
        self._wrappers.enter_context(self.execute_wrapper(self._execute_in_time))

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """While the server is down, let one thread wait for it and the others fail at once."""
        is_retry = "TIME_LIMIT" in self.settings_dict and _is_down.is_set()
        if is_retry and not _reconnecting.acquire(blocking=False):
            raise psycopg.OperationalError("the server has not come back yet")
        try:
            connection = super().get_new_connection(conn_params)
        except psycopg.OperationalError:
            _is_down.set()
            raise
        else:
            _is_down.clear()
            return connection
        finally:
            if is_retry:
                _reconnecting.release()

    def chunked_cursor(self) -> Any:
        """Avoid a server-side cursor that would outlive a transaction or escape the time limit."""
        if self.in_atomic_block and "TIME_LIMIT" not in self.settings_dict:
            return super().chunked_cursor()
        return self.cursor()

    @contextmanager
    def _time_limit(self) -> Iterator[None]:
        connection = self.connection
        if connection is not None and "TIME_LIMIT" in self.settings_dict:
            _start_watchdog(os.getpid())
            _deadlines[connection] = time.monotonic() + self.settings_dict["TIME_LIMIT"]
        try:
            yield
        finally:
            _deadlines.pop(connection, None)

    def _execute_in_time(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        with self._time_limit():
            return execute(*arguments)

    def init_connection_state(self) -> None:
        with self._time_limit():
            super().init_connection_state()

    def is_usable(self) -> bool:
        with self._time_limit():
            return super().is_usable()

    def commit(self) -> None:
        with self._time_limit():
            super().commit()

    def rollback(self) -> None:
        with self._time_limit():
            super().rollback()


@cache
def _start_watchdog(pid: int) -> None:
    """Start one thread in each process, since threads do not survive a fork."""
    threading.Thread(target=_watch_deadlines, name="watchdog", daemon=True).start()


def _watch_deadlines() -> None:
    while True:
        time.sleep(0.5)
        for connection, deadline in _deadlines.copy().items():
            if deadline <= time.monotonic() and _deadlines.pop(connection, 0):
                threading.Thread(target=_hang_up, args=[connection], daemon=True).start()


def _hang_up(connection: psycopg.Connection[Any]) -> None:
    """Cancel the statement and shut the socket, so the waiting thread gets an OperationalError."""
    logger.warning("Hanging up on the database, which did not answer in time")
    # The descriptor is copied, since the waiting thread may close its own meanwhile.
    with suppress(psycopg.Error, OSError), socket.socket(fileno=os.dup(connection.fileno())) as own:
        with suppress(psycopg.Error):
            connection.cancel_safe(timeout=1)
        own.shutdown(socket.SHUT_RDWR)


def wait_for_postgres() -> None:
    """Wait until the server is up. Raise if it then refuses us, as for a wrong password."""
    remind_at = 0.0
    while True:
        was_up = _answers_ping()
        try:
            db.connection.ensure_connection()
            return
        except db.OperationalError as error:
            if was_up and _answers_ping():
                raise
            if time.monotonic() >= remind_at:
                remind_at = time.monotonic() + 60
                cause = " ".join(str(error).split())
                logger.warning("Waiting for the database (see DATABASE_URL): %s", cause)
        time.sleep(1)


def _answers_ping() -> bool:
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    given = {name: v for name, v in db.connection.get_connection_params().items() if name in known}
    answer = pq.PGconn.ping(make_conninfo(**given).encode())
    return answer not in (pq.Ping.REJECT, pq.Ping.NO_RESPONSE)
