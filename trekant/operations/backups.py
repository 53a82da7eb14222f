"""A backup is an SQLite file, whichever database the site runs on, and restores into either."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from games.models import RateCount

from . import databases
from .upkeep import migrate

_FILE = "backup"  # the connection's alias
_BATCH = 2000
# Their rows are rebuilt by `migrate`, or matter for minutes only.
_PASSING_APPS = ("auth", "axes", "contenttypes")


class BackupError(Exception):
    pass


def lasting_models() -> list[type[Model]]:
    return [
        model
        for model in apps.get_models()
        if model._meta.app_label not in _PASSING_APPS and model is not RateCount
    ]


def back_up(target: Path) -> None:
    """One moment's whole state. The file appears only once it is complete."""
    if connection.vendor == "sqlite":
        live = Path(connection.settings_dict["NAME"])
        if not live.exists():
            raise BackupError(f"There is no database at {live}. Is TREKANT_DATA_DIR right?")
        if target.exists() and target.samefile(live):
            raise BackupError(f"{target} is the live database.")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch, "draft")
        if connection.vendor == "sqlite":
            _clone(live, draft)
        else:
            with _opened(draft), transaction.atomic(), connection.cursor() as cursor:
                migrate(_FILE)
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                _copy_rows(DEFAULT_DB_ALIAS, _FILE)
        with closing(sqlite3.connect(draft)) as finished:
            finished.execute("PRAGMA journal_mode=DELETE")  # a single file
        draft.chmod(0o600)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(target)


def restore(source: Path) -> None:
    """Into an empty database, all or nothing. The file may be from an earlier release."""
    with tempfile.TemporaryDirectory() as scratch:
        upgraded = Path(scratch, "copy")
        _clone(source, upgraded)
        with _opened(upgraded):
            _require_ours(source)
            migrate(_FILE)
            migrate()
            if any(model._base_manager.exists() for model in lasting_models()):
                raise BackupError("The site's database is not empty, and nothing is overwritten.")
            _copy_rows(_FILE, DEFAULT_DB_ALIAS)


def _require_ours(source: Path) -> None:
    loader = MigrationLoader(connections[_FILE])
    if not any(app == "games" for app, _ in loader.applied_migrations):
        raise BackupError(f"{source} is not a Trekantdomino database.")
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise BackupError(f"{source} is from a newer release. Upgrade first.")


def _clone(source: Path, target: Path) -> None:
    source.open("rb").close()  # SQLite would create a missing file
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new)
    except sqlite3.Error as error:
        raise BackupError(f"Cannot copy {source}: {error}.") from None


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    [settings] = connections.configure_settings({DEFAULT_DB_ALIAS: databases.sqlite(path)}).values()
    connections[_FILE] = DatabaseWrapper(settings, _FILE)
    try:
        yield
    finally:
        connections[_FILE].close()
        del connections[_FILE]


def _copy_rows(source: str, target: str) -> None:
    models = lasting_models()
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(target), connections[target].cursor() as cursor:
        for model in models:
            rows = model._base_manager.using(source).order_by("pk").iterator(_BATCH)
            while batch := list(islice(rows, _BATCH)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
