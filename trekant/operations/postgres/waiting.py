"""Waiting at start-up for a server that is away."""

import logging
import time

from django.db import OperationalError, connection
from psycopg import pq
from psycopg.conninfo import make_conninfo

REMINDER = 60  # seconds

logger = logging.getLogger(__name__)


def wait_for_postgres() -> None:
    """A server that is up but refuses us raises, since waiting mends no wrong password."""
    remind_at = 0.0
    while True:
        was_away = _is_away()
        try:
            connection.ensure_connection()
            return
        except OperationalError as error:
            if not was_away and not _is_away():
                raise
            if time.monotonic() >= remind_at:
                remind_at = time.monotonic() + REMINDER
                cause = " ".join(str(error).split())
                logger.warning("Waiting for the database (see DATABASE_URL): %s", cause)
        time.sleep(1)


def _is_away() -> bool:
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    given = {name: v for name, v in connection.get_connection_params().items() if name in known}
    return pq.PGconn.ping(make_conninfo(**given).encode()) in (pq.Ping.REJECT, pq.Ping.NO_RESPONSE)
