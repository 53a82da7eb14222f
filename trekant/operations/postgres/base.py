"""Nothing here outlives a transaction on the server, so a pooler may share its connections."""

import os
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from .watchdog import watchdog_of

_knocking = threading.Lock()
_is_away = threading.Event()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._execute_in_time)

    @property
    def _longest_wait(self) -> float | None:
        """Set in a process that serves requests."""
        return self.settings_dict.get("LONGEST_STATEMENT")

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self._longest_wait:
            return super().get_new_connection(conn_params)
        # While the server is away one thread waits for it, and the rest serve what needs no data.
        knocks = _is_away.is_set()
        if knocks and not _knocking.acquire(blocking=False):
            raise psycopg.OperationalError("the server has not come back yet")
        try:
            connection = super().get_new_connection(conn_params)
        except psycopg.OperationalError:
            _is_away.set()
            raise
        else:
            _is_away.clear()
            return connection
        finally:
            if knocks:
                _knocking.release()

    def chunked_cursor(self) -> Any:
        """A cursor on the server needs its transaction, and its fetches are not watched."""
        if self.in_atomic_block and not self._longest_wait:
            return super().chunked_cursor()
        return self.cursor()

    def _in_time(self) -> AbstractContextManager[None]:
        if not self._longest_wait or self.connection is None:
            return nullcontext()
        return watchdog_of(os.getpid()).watching(self.connection, self._longest_wait)

    def _execute_in_time(self, execute: Callable[..., Any], *arguments: Any) -> Any:
        with self._in_time():
            return execute(*arguments)

    def init_connection_state(self) -> None:
        with self._in_time():
            super().init_connection_state()

    def is_usable(self) -> bool:
        with self._in_time():
            return super().is_usable()

    def commit(self) -> None:
        with self._in_time():
            super().commit()

    def rollback(self) -> None:
        with self._in_time():
            super().rollback()
