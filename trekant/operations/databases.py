"""Django's settings for each kind of database."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

LONGEST_STATEMENT = 8  # seconds, on PostgreSQL
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",  # a move is on disk before its answer
    "fullfsync=ON",  # on macOS, a plain fsync leaves it in the drive's cache
    "secure_delete=ON",  # what a player deletes must not stay in free pages, and so in backups
    "temp_store=MEMORY",  # only the data directory need be writable
)


def configured(url: str, data_dir: Path) -> dict[str, Any]:
    return postgres(url) if url else sqlite(data_dir / "trekant.sqlite3")


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "trekant.operations.sqlite",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that starts as a read cannot wait for the write lock; it just fails.
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": "; ".join(f"PRAGMA {each}" for each in _PRAGMAS),
        },
    }


def postgres(url: str) -> dict[str, Any]:
    try:
        parsed = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        parsed = {}
    if parsed.get("ENGINE") != "django.db.backends.postgresql" or not parsed["NAME"]:
        # Without the value, which may hold a password.
        raise ImproperlyConfigured("DATABASE_URL must be like postgres://user:password@host/name.")
    if not find_spec("psycopg"):
        raise ImproperlyConfigured("DATABASE_URL needs psycopg: install the extra [postgres].")
    given: Any = parsed.get("OPTIONS", {})
    # These give up on a host that is gone. `limit_statements` deals with a server that is frozen.
    options = {"connect_timeout": 3, "tcp_user_timeout": 5000, **given}
    return {**parsed, "ENGINE": "trekant.operations.postgres", "OPTIONS": options}


def limit_statements(database: dict[str, Any]) -> None:
    """For a process that serves requests. A migration or a backup may rightly take minutes."""
    database["LONGEST_STATEMENT"] = LONGEST_STATEMENT
