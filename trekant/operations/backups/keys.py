"""What a backup has that the site's own database lacks: the secret key, and when it was taken."""

import os
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connections

from trekant import environment
from trekant.models import Installation

from ..installation import hash_of, require_key
from .drafts import draft_in, publish

KEY_TABLE, TIME_TABLE = "backup_secret_key", "backup_time"


def enclose_key_and_time(alias: str, moment: datetime) -> None:
    if key_hash := _only_value(alias, Installation._meta.db_table, "key_hash"):
        require_key(key_hash)
    enclosed = [(KEY_TABLE, "secret", settings.SECRET_KEY), (TIME_TABLE, "taken", str(moment))]
    with connections[alias].cursor() as cursor:
        for table, column, value in enclosed:
            cursor.execute(f"DROP TABLE IF EXISTS {table}")  # a backup may have been put in use
            cursor.execute(f"CREATE TABLE {table} ({column} BLOB NOT NULL)")
            cursor.execute(f"INSERT INTO {table} VALUES (%s)", [os.fsencode(value)])


def time_taken(alias: str) -> datetime | None:
    """Backups from before release 4 do not say."""
    taken = _only_value(alias, TIME_TABLE, "taken")
    return datetime.fromisoformat(taken) if taken else None


def take_key(alias: str) -> str:
    """Make the enclosed key this server's. Returns what the operator should know, if anything."""
    key, path = _only_value(alias, KEY_TABLE, "secret"), settings.DATA_DIR / "secret_key"
    ours = hash_of(settings.SECRET_KEY)
    if not key:
        if _only_value(alias, Installation._meta.db_table, "key_hash") == ours:
            return ""
        return (
            "The file holds no secret key. If it is from another machine, copy that machine's "
            f"to {path} before the site starts, so that account holders stay signed in."
        )
    if hash_of(key) == ours:
        return ""
    if environment.text("TREKANT_SECRET_KEY"):
        raise CommandError(
            "Nothing is restored, since TREKANT_SECRET_KEY is not the backup's secret key. "
            "Remove that setting, and the backup's key is used."
        )
    aside = path.with_name(f"secret_key.{ours[:8]}")  # a database that was set aside needs it
    try:
        _write(aside, settings.SECRET_KEY)
        _write(path, key)
    except OSError as error:
        raise CommandError(
            f"Nothing is restored, since the backup's secret key cannot replace {path}: "
            f"{error.strerror}."
        ) from None
    return (
        f"Put the backup's secret key in {path}, and the one that was there in {aside.name}. "
        "A site that is running must be restarted."
    )


def _only_value(alias: str, table: str, column: str) -> str:
    """Empty in a file from before the table."""
    if table not in connections[alias].introspection.table_names():
        return ""
    with connections[alias].cursor() as cursor:
        row = cursor.execute(f"SELECT {column} FROM {table}").fetchone()
    return os.fsdecode(row[0]) if row else ""


def _write(path: Path, key: str) -> None:
    with draft_in(path.parent) as draft:
        draft.write_bytes(os.fsencode(key))
        publish(draft, path)
