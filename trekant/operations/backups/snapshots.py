"""A snapshot of the whole site is written to a backup file here, and restored from one."""

import logging
import os
import shlex
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.utils import timezone

from trekant import environment
from trekant.models import Installation, Night

from .. import checks, databases
from ..databases import Schema, apply_migrations, describe_database, sqlite_file
from . import copying, rotation
from .rotation import KEY_TABLE, TIME_TABLE, Backup, Contents, contents_of

logger = logging.getLogger(__name__)


def back_up_dated(directory: Path | None = None, *, may_be_empty: bool = False) -> Backup:
    """Add a backup to `directory`, which is TREKANT_BACKUP_DIR by default.

    Unless `may_be_empty`, it refuses a database with no players if the last backup has some.
    """
    directory = directory or settings.BACKUP_DIR
    with _writing(directory):
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        previous = None if may_be_empty else rotation.newest(directory)
        return back_up(rotation.next_backup(directory), previous)


def back_up(file: Path, previous: Backup | None = None) -> Backup:
    with _writing(file), databases.database_errors():
        target = file.resolve()
        databases.require_database()
        live, parts = sqlite_file(), ("", "-wal", "-shm", "-journal")
        if live and target in [Path(f"{live.resolve()}{part}") for part in parts]:
            raise CommandError(f"{target} is the live database.")
        with _snapshot(target.parent) as (draft, contents):
            if previous and previous.contents.players and not contents.players:
                raise CommandError(
                    f"Nothing is written, since {describe_database()} is empty, while "
                    f"{previous.file} holds {previous.contents}. "
                    "Restore that, or else move the backups away."
                )
            _require_replaceable(target, contents)
            _try_restoring(draft, describe_database())
            copying.publish(draft, target)
    return Backup(file, contents)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def _snapshot(directory: Path) -> Iterator[tuple[Path, Contents]]:
    """Copy the database to a draft, unmigrated, so that the release that wrote it can load it."""
    name, taken_at = describe_database(), timezone.now()
    Schema(DEFAULT_DB_ALIAS).refuse_newer_release(name)
    with copying.draft_in(directory) as draft:
        with copying.copy_errors(name), copying.connect_to(draft) as alias:
            if connection.vendor == "sqlite":
                with connection.cursor() as cursor:  # VACUUM leaves out what has been deleted.
                    cursor.execute("VACUUM INTO %s", [str(draft)])
            else:
                _copy_from_postgres(alias)
            copying.require_intact(alias, name)
            copying.delete_transient_rows(alias)
            _add_key_and_time(alias, taken_at)
        if not (contents := contents_of(draft)):
            raise CommandError(f"The site has never run on {name}.")
        yield draft, contents


def _copy_from_postgres(alias: str) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        schema = Schema(DEFAULT_DB_ALIAS)
        apply_migrations(schema.applied, alias)
        with transaction.atomic(alias):
            copying.copy_rows(DEFAULT_DB_ALIAS, alias, schema.apps())


def _require_replaceable(target: Path, new: Contents) -> None:
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return
    if not (old := contents_of(target)):
        raise CommandError(f"Nothing is written, since {target} exists and is not a backup.")
    if not new.supersedes(old):
        raise CommandError(
            f"Nothing is written, since {target} holds {old}, while {describe_database()} has "
            f"only {new}. If that is right, choose another name."
        )


def _add_key_and_time(alias: str, moment: datetime) -> None:
    if key_hash := _only_value(alias, Installation._meta.db_table, "key_hash"):
        checks.require_key(key_hash)
    enclosed = [(KEY_TABLE, "secret", settings.SECRET_KEY), (TIME_TABLE, "taken", str(moment))]
    with connections[alias].cursor() as cursor:
        for table, column, value in enclosed:
            cursor.execute(f"DROP TABLE IF EXISTS {table}")  # A site may run on a backup file.
            cursor.execute(f"CREATE TABLE {table} ({column} BLOB NOT NULL)")
            cursor.execute(f"INSERT INTO {table} VALUES (%s)", [os.fsencode(value)])


def restore(source: Path) -> list[str]:
    """Load a backup into the empty database, all or nothing, and return lines for the owner."""
    was_live = rotation.is_live_database(source)  # This raises if the file is missing.
    _require_empty()
    with copying.draft_in(settings.DATA_DIR) as draft, _upgraded(source, draft, source) as alias:
        databases.migrate()
        with transaction.atomic():
            _require_empty()  # A site that is still running may have had a visitor meanwhile.
            for model in (*copying.SERVER_MADE, Night):
                model.objects.all().delete()
            copying.copy_rows(alias, DEFAULT_DB_ALIAS)
            key_news = _install_key(alias)
        taken = "" if was_live else _only_value(alias, TIME_TABLE, "taken")
        when = rotation.local_time(datetime.fromisoformat(taken)) if taken else None
        news = [
            f"Restored {contents_of(draft)} into {describe_database()}",
            f"The site is back at {when or 'the time of that file'}. "
            "If it was used after that, every erasure and sign-out since is undone: people who "
            "deleted their data have it back, and signed-out browsers, old passwords and withdrawn "
            "links work again. Then tell your players, so that they can do those things once more.",
        ]
    if key_news:
        news.append(key_news)
    if was_live:
        news.append(
            f"{source} still holds everyone's data, and nothing erases it there. "
            "Delete it, with its -wal and -shm files, once the site looks right."
        )
    return news


def _try_restoring(backup: Path, name: str) -> None:
    """Restore the backup into a scratch database, to prove that it can be done."""
    with (
        _upgraded(backup, backup.with_name("upgraded"), name) as source,
        copying.connect_to(backup.with_name("restored")) as target,
    ):
        apply_migrations(Schema(target).pending, target)
        with transaction.atomic(target):
            copying.copy_rows(source, target)


def _require_empty() -> None:
    if copying.holds_data(DEFAULT_DB_ALIAS, Schema(DEFAULT_DB_ALIAS).apps()):
        how = "see docs/deployment.md."
        if file := sqlite_file():
            data = shlex.quote(str(file.parent))
            how = f'mv {data}/{file.name}* "$(mktemp -d {data}/old.XXXX)"'
        raise CommandError(
            f"Nothing is restored, since {describe_database()} is not empty. "
            f"Stop the site, and move that aside first: {how}"
        )


@contextmanager
def _upgraded(source: Path, draft: Path, name: object) -> Iterator[str]:
    """Copy `source` to `draft`, migrate the copy to this release, and yield its alias."""
    with copying.copy_errors(name):
        with closing(sqlite3.connect(source)) as file:
            # Read first, since VACUUM would blame the draft for an unreadable source.
            file.execute("SELECT count(*) FROM sqlite_master").fetchall()
            file.execute("VACUUM INTO ?", [str(draft)])
        with copying.connect_to(draft) as alias:
            schema = Schema(alias)
            if not schema.is_ours:
                raise CommandError(f"{name} is not a Trekantdomino database.")
            schema.refuse_newer_release(name)
            copying.require_intact(alias, name)
            schema.record_interrupted()
            apply_migrations(schema.pending, alias)
            yield alias


def _install_key(alias: str) -> str:
    """Make the backup's secret key this server's, and return any message for the owner."""
    key, path = _only_value(alias, KEY_TABLE, "secret"), settings.DATA_DIR / "secret_key"
    ours = checks.hash_of(settings.SECRET_KEY)
    if not key:
        if _only_value(alias, Installation._meta.db_table, "key_hash") == ours:
            return ""
        return (
            "The file holds no secret key. If it is from another machine, copy that machine's "
            f"to {path} before the site starts, or it may refuse to."
        )
    if checks.hash_of(key) == ours:
        return ""
    if environment.text("TREKANT_SECRET_KEY"):
        raise CommandError(
            "Nothing is restored, since TREKANT_SECRET_KEY is not the backup's secret key. "
            "Remove that setting, and the backup's key is used."
        )
    aside = path.with_name(f"secret_key.{ours[:8]}")  # The old database needs the old key.
    try:
        _write_key(aside, settings.SECRET_KEY)
        _write_key(path, key)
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
    """Read a one-row table, or return "" if the file is too old to have it."""
    if table not in connections[alias].introspection.table_names():
        return ""
    with connections[alias].cursor() as cursor:
        row = cursor.execute(f"SELECT {column} FROM {table}").fetchone()
    return os.fsdecode(row[0]) if row else ""


def _write_key(path: Path, key: str) -> None:
    with copying.draft_in(path.parent) as draft:
        draft.write_bytes(os.fsencode(key))
        copying.publish(draft, path)


def keep_upgrade_copy() -> None:
    """Back up before a migration. No trial restore is made, since it would run that migration."""
    directory = _upgrade_directory()
    try:
        directory.mkdir(mode=0o700, exist_ok=True)
        earlier, copy = rotation.dated_backups(directory), rotation.next_backup(directory)
        with _snapshot(directory) as (draft, contents):
            copying.publish(draft, copy)
        for path in earlier:  # A migration that fails at every restart must not fill the disk.
            if path != copy and contents_of(path) == contents:
                path.unlink()
    except OSError as error:
        raise CommandError(
            f"Nothing is migrated, since no copy can be kept in {directory}: {error.strerror}."
        ) from None
    logger.warning(
        "Migrating the database. To go back, restore %s. That copy is deleted after %d days.",
        copy,
        rotation.KEPT,
    )


def delete_old_upgrade_copies() -> None:
    for copy in rotation.dated_backups(_upgrade_directory()):
        if copy.stat().st_mtime < time.time() - timedelta(days=rotation.KEPT).total_seconds():
            copy.unlink()
            logger.warning("Deleted %s, the copy from before an upgrade.", copy)


def _upgrade_directory() -> Path:
    return settings.DATA_DIR / "before-upgrade"
