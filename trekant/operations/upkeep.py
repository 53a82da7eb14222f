"""What the commands that look after the database share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper

_MIGRATION_LOCK = 0x7472656B  # any number that all our servers agree on

logger = logging.getLogger(__name__)


@contextmanager
def database_errors() -> Iterator[None]:
    """Report a database's failure in one line."""
    try:
        yield
    except DatabaseError as error:
        cause = " ".join(str(error).split())
        where = (
            "DATABASE_URL"
            if connections[DEFAULT_DB_ALIAS].vendor == "postgresql"
            else "TREKANT_DATA_DIR"
        )
        raise CommandError(f"Cannot use the database (see {where}): {cause}") from None


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    connection = connections[alias]
    if connection.vendor == "postgresql":
        _check_encoding(connection)
        with connection.cursor() as cursor:  # servers that start together take turns
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    try:
        call_command("migrate", database=alias, verbosity=0, interactive=False)
    finally:
        connection.close()  # which lets go of the lock


def _check_encoding(connection: BaseDatabaseWrapper) -> None:
    """A machine with no locale makes SQL_ASCII databases, where æ is two characters long."""
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        [encoding] = cursor.fetchone()
    if encoding != "UTF8":
        logger.warning(
            "The database's encoding is %s and not UTF8, so some names cannot be saved. "
            "Restore a backup into a new database: see docs/deployment.md.",
            encoding,
        )
