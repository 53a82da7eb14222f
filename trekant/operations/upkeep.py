"""What the commands that look after the database share."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections

_MIGRATION_LOCK = 0x7472656B  # any number that all our servers agree on


def site_database() -> str:
    """Which one it is, without the password."""
    given = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite database {given['NAME']}"
    host = given["OPTIONS"].get("host") or given["HOST"] or os.environ.get("PGHOST")
    port = f", port {given['PORT']}" if given["PORT"] else ""
    return f"the PostgreSQL database {given['NAME']} at {host or 'the local socket'}{port}"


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


@contextmanager
def turn_to_migrate() -> Iterator[None]:
    """Servers that start together on PostgreSQL take turns.

    A transaction on a second connection holds the lock. A session's lock would stay behind in a
    pooler.
    """
    if connection.vendor != "postgresql":
        yield
        return
    _require_utf8()
    with closing(connections[DEFAULT_DB_ALIAS].copy()) as holder, holder.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        yield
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
