"""A frozen server still acknowledges packets, so only the client's own clock can give up on it."""

import threading
from typing import Any

import psycopg
from django.db.backends.postgresql import base

_knocking = threading.Lock()
_is_away = threading.Event()


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not (seconds := self.settings_dict.get("LONGEST_STATEMENT")):
            return super().get_new_connection(conn_params)
        # While the server is away one thread waits for it, and the rest serve what needs no data.
        knocks = _is_away.is_set()
        if knocks and not _knocking.acquire(blocking=False):
            raise psycopg.OperationalError("the server has not come back yet")
        try:
            connection = super().get_new_connection(conn_params)
            _limit(connection, seconds)
        except psycopg.OperationalError:
            _is_away.set()
            raise
        else:
            _is_away.clear()
            return connection
        finally:
            if knocks:
                _knocking.release()


def _limit(connection: Any, seconds: int) -> None:
    """A live server cancels a slow statement itself. One that stays silent is hung up on."""
    wait = connection.wait

    def wait_briefly(*args: Any, **kwargs: Any) -> Any:
        try:
            return wait(*args, **{**kwargs, "timeout": seconds + 1})
        except psycopg.OperationalError as error:
            if connection.pgconn.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
            connection.close()
            raise psycopg.OperationalError("the server does not answer") from error

    connection.wait = wait_briefly
    connection.autocommit = True
    connection.execute(f"SET statement_timeout = '{seconds}s'")
