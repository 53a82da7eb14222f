"""This is Django's SQLite backend, with private files and a guard against the WAL-reset bug.

An SQLite with that bug can lose committed pages when a checkpoint meets another connection's
commit: sqlite.org/wal.html#walresetbug. On such a version, checkpoints are made here, under the
write lock. A FULL checkpoint would not do, since it goes on without the lock when that is busy.
"""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base, client

from trekant.environment import make_private
from trekant.operations.logs import ThrottledLog

from . import WAL_LIMIT

NO_CHECKPOINTS = "PRAGMA wal_autocheckpoint=0"

log = ThrottledLog(logging.getLogger(__name__), seconds=60)


def has_wal_reset_bug(version: tuple[int, int, int]) -> bool:
    """The bug was fixed in 3.51.3, and the fix was back-ported to 3.50.7 and 3.44.6."""
    has_backport = (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    return version < (3, 51, 3) and not has_backport


class DatabaseClient(client.DatabaseClient):
    """`dbshell` checks foreign keys, and never checkpoints, since its own SQLite may be older."""

    def runshell(self, parameters: Any) -> None:
        pragmas = [NO_CHECKPOINTS, "PRAGMA foreign_keys=ON", "PRAGMA secure_delete=ON"]
        quietly = [".output /dev/null", ".timeout 5000", *pragmas, ".output"]
        super().runshell([*(word for each in quietly for word in ("-cmd", each)), *parameters])


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        path = Path(conn_params["database"]).resolve()  # SQLite puts the WAL beside the real file.
        _keep_private(path)
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        self._is_guarded = has_wal_reset_bug(sqlite3.sqlite_version_info)
        self._wal = Path(f"{path}-wal")
        self._changes_seen: int | None = None
        if self._is_guarded:
            connection.execute(NO_CHECKPOINTS)
        return connection

    def create_cursor(self, name: str | None = None) -> Any:
        """Check the WAL's size on a new connection, and after each of this connection's commits."""
        changes, is_idle = self.connection.total_changes, not self.connection.in_transaction
        if self._is_guarded and is_idle and changes != self._changes_seen:
            self._changes_seen = changes
            with suppress(FileNotFoundError):  # There is no WAL until the first write.
                if self._wal.stat().st_size > WAL_LIMIT:
                    self._checkpoint()
        return super().create_cursor(name)

    def _checkpoint(self) -> None:
        """Hold the lock on a second connection, since a checkpoint cannot run in a transaction."""
        params = {**self.get_connection_params(), "timeout": 1}
        try:
            with (
                closing(super().get_new_connection(params)) as holder,
                closing(super().get_new_connection(params)) as copier,
            ):
                holder.execute("BEGIN IMMEDIATE")
                copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        except sqlite3.OperationalError as error:  # The next write tries again.
            log.warn(f"A checkpoint of the database is put off: {error}")


def _keep_private(database: Path) -> None:
    """Create the database with mode 0600, which SQLite copies to the WAL, and mend older files."""
    try:
        with suppress(FileExistsError):
            database.touch(0o600, exist_ok=False)
        for suffix in ("", "-wal", "-shm"):
            make_private(Path(f"{database}{suffix}"))
    except OSError as error:
        raise sqlite3.OperationalError(
            f"cannot keep {error.filename} as a private file ({error.strerror})"
        ) from None
