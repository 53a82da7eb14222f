"""A backup is an SQLite file, whichever database the site runs on, and restores into either."""

import os
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from games.models import Game, Player, RateCount

from . import databases
from .upkeep import migrate

_FILE = "backup"  # the connection's alias
_BATCH = 2000
DRAFT_PREFIX = ".trekant-draft-"
# Their rows are rebuilt by `migrate`, or matter for minutes only.
_PASSING_APPS = ("auth", "axes", "contenttypes")


class BackupError(Exception):
    pass


class Contents(NamedTuple):
    players: int
    games: int
    rows: int

    def __str__(self) -> str:
        return f"{self.players} players, {self.games} games ({self.rows} rows in all)"


def lasting_models() -> list[type[Model]]:
    return [
        model
        for model in apps.get_models()
        if model._meta.app_label not in _PASSING_APPS and model is not RateCount
    ]


def site_database() -> str:
    """Which one it is, without the password."""
    given = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite database {given['NAME']}"
    host = given["OPTIONS"].get("host") or given["HOST"] or os.environ.get("PGHOST")
    port = f", port {given['PORT']}" if given["PORT"] else ""
    return f"the PostgreSQL database {given['NAME']} at {host or 'the local socket'}{port}"


def contents_of(backup: Path) -> Contents | None:
    """Of a backup from any release. None if the file is not one, or cannot be read."""
    lasting = {model._meta.db_table for model in lasting_models()}
    address = f"{backup.absolute().as_uri()}?mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as file:
            counts = {
                table: file.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0]
                for [table] in file.execute("SELECT name FROM sqlite_master")
                if table in lasting
            }
        players, games = counts[Player._meta.db_table], counts[Game._meta.db_table]
    except (sqlite3.Error, KeyError):
        return None
    return Contents(players, games, sum(counts.values()))


def back_up(target: Path, earlier: Sequence[Path] = ()) -> Contents:
    """One moment's whole state. The file appears only once it is complete.

    An empty database is refused if the target, or one of the `earlier` backups, holds players.
    """
    if connection.vendor == "sqlite":
        live = Path(connection.settings_dict["NAME"])
        if not live.exists():
            raise BackupError(f"There is no database at {live}. Is TREKANT_DATA_DIR right?")
        if target.exists() and target.samefile(live):
            raise BackupError(f"{target} is the live database.")
    with tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=target.parent) as scratch:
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
        contents = contents_of(draft)
        if contents is None:
            raise BackupError(f"The site has never run on {site_database()}.")
        if not contents.players:
            _require_no_players([target, *earlier])
        draft.chmod(0o600)
        _flush(draft)
        draft.replace(target)
    with suppress(OSError):  # not every file system can flush a directory
        _flush(target.parent)
    return contents


def restore(source: Path) -> Contents:
    """Into an empty database, all or nothing. The file may be from an earlier release."""
    with tempfile.TemporaryDirectory() as scratch:
        upgraded = Path(scratch, "copy")
        _clone(source, upgraded)
        with _opened(upgraded):
            _require_ours(source)
            migrate(_FILE)
            migrate()
            if any(model._base_manager.exists() for model in lasting_models()):
                raise BackupError(
                    f"Nothing is restored, since {site_database()} is not empty. "
                    "Move it aside first: see docs/deployment.md."
                )
            copied = _copy_rows(_FILE, DEFAULT_DB_ALIAS)
    return Contents(copied[Player], copied[Game], copied.total())


def _require_no_players(backups: list[Path]) -> None:
    for backup in backups:
        if (held := contents_of(backup)) and held.players:
            raise BackupError(
                f"Nothing is written, since {site_database()} is empty, while {backup} holds "
                f"{held}. If the database is the right one, move that backup away."
            )


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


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
            old.backup(new)  # page by page, damage included
            [verdict] = new.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.Error as error:
        raise BackupError(f"Cannot copy {source}: {error}.") from None
    if verdict != "ok":
        raise BackupError(f"Cannot copy {source}: it is malformed ({verdict.splitlines()[-1]}).")


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    [settings] = connections.configure_settings({DEFAULT_DB_ALIAS: databases.sqlite(path)}).values()
    connections[_FILE] = DatabaseWrapper(settings, _FILE)
    try:
        yield
    finally:
        connections[_FILE].close()
        del connections[_FILE]


def _copy_rows(source: str, target: str) -> Counter[type[Model]]:
    models = lasting_models()
    copied = Counter[type[Model]]()
    # Foreign keys are checked at the commit, so the order of the tables does not matter.
    with transaction.atomic(target), connections[target].cursor() as cursor:
        for model in models:
            rows = model._base_manager.using(source).order_by("pk").iterator(_BATCH)
            while batch := list(islice(rows, _BATCH)):
                model._base_manager.using(target).bulk_create(batch)
                copied[model] += len(batch)
        for statement in connections[target].ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return copied
