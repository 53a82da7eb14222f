"""Checkpoints are made here, under the write lock, and never by SQLite itself.

SQLite 3.7.0 to 3.51.2 can lose committed pages when a checkpoint starts while another connection's
commit resets the WAL: sqlite.org/wal.html#walresetbug. Its own FULL checkpoint is no cure, since it
goes on without the lock when that is busy. The checkpoint of the last connection to close is safe.
"""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base, client

from trekant.operations.logs import ThrottledLog
from trekant.operations.permissions import make_private

WAL_LIMIT = 4 * 1024 * 1024  # bytes, about where SQLite would checkpoint
LOCK_WAIT = 1  # seconds
NO_CHECKPOINTS = "PRAGMA wal_autocheckpoint=0"

log = ThrottledLog(logging.getLogger(__name__), seconds=60)


class DatabaseClient(client.DatabaseClient):
    """Holds `dbshell` to the site's own rules. One orphaned row would stop every later backup."""

    def runshell(self, parameters: Any) -> None:
        pragmas = [NO_CHECKPOINTS, "PRAGMA foreign_keys=ON", "PRAGMA secure_delete=ON"]
        quietly = [".output /dev/null", ".timeout 5000", *pragmas, ".output"]
        super().runshell([*(word for each in quietly for word in ("-cmd", each)), *parameters])


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        path = Path(conn_params["database"]).resolve()  # as SQLite does, to place the WAL
        _keep_private(path)
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        connection.execute(NO_CHECKPOINTS)
        # A reset cuts the file back to this, so a longer one has frames to move.
        connection.execute(f"PRAGMA journal_size_limit={WAL_LIMIT}")
        self._wal = Path(f"{path}-wal")
        self._changes_seen: int | None = None
        return connection

    def create_cursor(self, name: str | None = None) -> Any:
        """A connection looks at the WAL when it is new, and after each of its own commits."""
        changes = self.connection.total_changes
        if changes != self._changes_seen and not self.connection.in_transaction:
            self._changes_seen = changes
            with suppress(FileNotFoundError):  # until the first write
                if self._wal.stat().st_size > WAL_LIMIT:
                    self._checkpoint()
        return super().create_cursor(name)

    def _checkpoint(self) -> None:
        """One connection holds the lock for another, since none can checkpoint in a transaction."""
        params = {**self.get_connection_params(), "timeout": LOCK_WAIT}
        try:
            with (
                closing(super().get_new_connection(params)) as holder,
                closing(super().get_new_connection(params)) as copier,
            ):
                holder.execute("BEGIN IMMEDIATE")
                copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        except sqlite3.OperationalError as error:  # nothing is lost, and the next write tries again
            log.warn(f"A checkpoint of the database is put off: {error}")


def _keep_private(database: Path) -> None:
    """SQLite gives a new WAL and its index the database's mode."""
    try:
        with suppress(FileExistsError):
            database.touch(0o600, exist_ok=False)
        for suffix in ("", "-wal", "-shm"):
            make_private(Path(f"{database}{suffix}"))
    except OSError as error:
        raise sqlite3.OperationalError(
            f"cannot keep {error.filename} as a private file ({error.strerror})"
        ) from None
