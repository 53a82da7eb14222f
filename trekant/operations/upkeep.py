"""What the commands that look after the database share."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import datetime
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.utils import timezone

from .schema import Schema

_MIGRATION_LOCK, _BACKUP_LOCK = 0x7472656B, 0x7472656C  # any numbers that all servers agree on


def sqlite_file() -> Path | None:
    """Give the site's database file, which need not exist. On PostgreSQL there is none."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def site_database() -> str:
    """Which one it is, without the password."""
    if file := sqlite_file():
        return f"the SQLite database {file}"
    given = connection.settings_dict
    host = given["OPTIONS"].get("host") or given["HOST"] or os.environ.get("PGHOST")
    port = f", port {given['PORT']}" if given["PORT"] else ""
    return f"the PostgreSQL database {given['NAME']} at {host or 'the local socket'}{port}"


def local_time(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M %Z}"


def require_database() -> None:
    """Call this before connecting, since SQLite would make a file that is missing."""
    if (file := sqlite_file()) and not file.exists():
        raise CommandError(f"There is no database at {file}. Is TREKANT_DATA_DIR right?")


def require_migrated() -> None:
    require_database()
    schema = Schema(DEFAULT_DB_ALIAS)
    schema.refuse_later(site_database())
    if schema.pending:
        raise CommandError(f"Run `trekant migrate` first, since {site_database()} is not migrated.")


@contextmanager
def database_errors() -> Iterator[None]:
    """Report a database's failure in one line."""
    try:
        yield
    except DatabaseError as error:
        cause = " ".join(str(error).split())
        where = "DATABASE_URL" if connection.vendor == "postgresql" else "TREKANT_DATA_DIR"
        raise CommandError(f"Cannot use the database (see {where}): {cause}") from None


def migrate() -> None:
    with closing(connection):
        call_command("migrate", verbosity=0, interactive=False)


def turn_to_migrate() -> AbstractContextManager[bool]:
    """Servers that start together on PostgreSQL take turns."""
    if connection.vendor == "postgresql":
        _require_utf8()
    return _locked(f"SELECT true FROM pg_advisory_xact_lock({_MIGRATION_LOCK})")


def turn_to_back_up() -> AbstractContextManager[bool]:
    """It gives False at once if another server has the turn."""
    return _locked(f"SELECT pg_try_advisory_xact_lock({_BACKUP_LOCK})")


@contextmanager
def _locked(statement: str) -> Iterator[bool]:
    """A transaction on a second connection holds the lock. A session's would stay in a pooler."""
    if connection.vendor != "postgresql":
        yield True
        return
    with closing(connections[DEFAULT_DB_ALIAS].copy()) as holder, holder.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute(statement)
        yield cursor.fetchone()[0]
        cursor.execute("ROLLBACK")


def _require_utf8() -> None:
    """A machine with no locale makes SQL_ASCII databases, where æ is two characters long."""
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        [encoding] = cursor.fetchone()
    if encoding != "UTF8":
        raise DatabaseError(
            f"its encoding is {encoding} and not UTF8, so it cannot hold every name. Make one with "
            "`createdb --encoding UTF8 --locale C --template template0`, and move any data there "
            "with `trekant backup` and `trekant restore`."
        )
