"""Rows are copied between databases here, by way of drafts: SQLite files that are not yet kept."""

import fcntl
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast

from daily.models import Day
from games.models import RateCount, Receipt, Transfer
from trekant.models import Installation, Night

DRAFT_PREFIX = ".trekant-draft-"
# The server fills these tables by itself, so they have rows even if nobody has played.
SERVER_MADE = (Day, Installation)
# No backup holds these apps and models: `migrate` rebuilds their rows, or they expire within a day.
_TRANSIENT = {"auth", "axes", "contenttypes"}
_TRANSIENT |= {model._meta.label for model in (Night, RateCount, Receipt, Transfer)}
_BATCH = 2000


@contextmanager
def draft_in(directory: Path) -> Iterator[Path]:
    """Yield a path for a draft, in a private directory that is deleted afterwards."""
    delete_abandoned_drafts(directory)
    with (
        TemporaryDirectory(prefix=DRAFT_PREFIX, dir=directory) as private,
        Path(private, "lock").open("w") as lock,
    ):
        with suppress(OSError):  # Not every file system has locks.
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield Path(private, "draft").absolute()


def delete_abandoned_drafts(directory: Path) -> None:
    """Delete the drafts of killed processes: those that are unlocked, or a day old."""
    for private in directory.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError):
            if private.stat().st_mtime > time.time() - 24 * 3600:
                with (private / "lock").open("r+") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(private)


@contextmanager
def connect_to(draft: Path) -> Iterator[str]:
    """Yield a database alias under which Django can use the draft."""
    alias = str(draft)
    pragmas = "PRAGMA synchronous=OFF; PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY"
    given = {"NAME": draft, "OPTIONS": {"init_command": pragmas}}
    [settings] = connections.configure_settings({DEFAULT_DB_ALIAS: given}).values()
    connections[alias] = DatabaseWrapper(settings, alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def publish(draft: Path, target: Path) -> None:
    """Move the draft to `target` in one step, and return when it is on disk."""
    draft.chmod(0o600)
    _flush(draft)
    draft.replace(target)
    with suppress(OSError):  # Not every file system can flush a directory.
        _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def require_intact(alias: str, name: object) -> None:
    with connections[alias].cursor() as cursor:
        [verdict] = cursor.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise CommandError(f"Cannot copy {name}: it is malformed ({verdict.splitlines()[-1]}).")
        if orphan := cursor.execute("PRAGMA foreign_key_check").fetchone():
            table, row, parent, _ = orphan
            raise CommandError(
                f"Cannot copy {name}: row {row} of {table} points at a row of {parent} that is "
                "missing. Put that back, or delete what points at it."
            )


@contextmanager
def copy_errors(name: object) -> Iterator[None]:
    """Report any error in one line, since a stored value of the wrong type can raise anything."""
    try:
        yield
    except (CommandError, OSError):
        raise
    except Exception as error:
        raise CommandError(f"Cannot copy {name}: {' '.join(str(error).split())}") from error


def backed_up_models(registry: Apps = apps) -> list[type[Model]]:
    return [
        model
        for model in registry.get_models(include_auto_created=True)
        if not (model._meta.proxy or _TRANSIENT & {model._meta.app_label, model._meta.label})
    ]


def data_tables(tables: list[str]) -> set[str]:
    """Pick the tables that visitors fill, from a database of any release."""
    own = {"django_migrations", *(model._meta.db_table for model in SERVER_MADE)}
    return set(tables) - own - _transient_tables()


def delete_transient_rows(alias: str) -> None:
    """Delete the rows that no restore would load, since some hold visitors' addresses."""
    database = connections[alias]
    with transaction.atomic(alias), database.cursor() as cursor:
        for table in _transient_tables() & set(database.introspection.table_names()):
            cursor.execute(f"DELETE FROM {table}")


def _transient_tables() -> set[str]:
    transient = set(apps.get_models(include_auto_created=True)) - set(backed_up_models())
    return {model._meta.db_table for model in transient}


def holds_data(alias: str, registry: Apps) -> bool:
    models = {model._meta.db_table: model for model in backed_up_models(registry)}
    return any(models[name]._base_manager.using(alias).exists() for name in data_tables([*models]))


def copy_rows(source: str, target: str, registry: Apps = apps) -> None:
    """Copy all rows. Call it in a transaction on `target`, which checks foreign keys at its end.

    Values are inserted as they are, where `bulk_create` would renew a date with `auto_now`.
    """
    models, database = backed_up_models(registry), connections[target]
    quoted = database.ops.quote_name
    with database.cursor() as cursor:
        for model in models:
            fields = model._meta.local_concrete_fields
            columns = ", ".join(quoted(str(field.column)) for field in fields)
            places = ", ".join(["%s"] * len(fields))
            insert = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({places})"
            rows = _rows(model, source, database)
            while batch := list(islice(rows, _BATCH)):
                cursor.executemany(insert, batch)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _rows(model: type[Model], source: str, target: BaseDatabaseWrapper) -> Iterator[list[Any]]:
    """Read JSON as text, since Python would turn both its null and SQL's NULL into None."""
    fields = model._meta.local_concrete_fields
    text: TextField[str, str] = TextField()
    columns = [Cast(f.attname, text) if isinstance(f, JSONField) else f.attname for f in fields]
    kinds = [text if isinstance(field, JSONField) else field for field in fields]
    stored = model._base_manager.using(source).order_by("pk").values_list(*columns)
    for row in stored.iterator(_BATCH):
        yield [kind.get_db_prep_save(value, target) for kind, value in zip(kinds, row, strict=True)]
