"""Writing one moment's whole state to a file, while people play."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.utils import timezone

from ..databases import (
    Schema,
    apply_migrations,
    database_errors,
    describe_database,
    require_database,
    sqlite_file,
)
from . import rotation
from .contents import Contents, contents_of
from .drafts import draft_in, opened, publish
from .keys import enclose_key_and_time
from .restoration import rehearse
from .rotation import Backup
from .rows import copy_rows, delete_passing_rows
from .soundness import faults_of, require_sound


def back_up_dated(directory: Path | None = None, *, may_be_empty: bool = False) -> Backup:
    """Add a backup to a directory of them, which is the site's own unless one is given.

    A database with no players is taken to replace a lost one, unless the caller knows better.
    """
    directory = directory or settings.BACKUP_DIR
    with _writing(directory):
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        previous = None if may_be_empty else rotation.newest(directory)
        return back_up(rotation.next_backup(directory), previous)


def back_up(file: Path, previous: Backup | None = None) -> Backup:
    with _writing(file), database_errors():
        target = file.resolve()
        require_database()
        live, parts = sqlite_file(), ("", "-wal", "-shm", "-journal")
        if live and target in [Path(f"{live.resolve()}{part}") for part in parts]:
            raise CommandError(f"{target} is the live database.")
        with snapshot(target.parent) as (draft, contents):
            if previous and previous.contents.players and not contents.players:
                raise CommandError(
                    f"Nothing is written, since {describe_database()} is empty, while {previous.file} "
                    f"holds {previous.contents}. Restore that, or else move the backups away."
                )
            _require_replaceable(target, contents)
            rehearse(draft, describe_database())
            publish(draft, target)
    return Backup(file, contents)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def snapshot(directory: Path) -> Iterator[tuple[Path, Contents]]:
    """A draft with the database's own schema, so that the release which wrote it can load it."""
    name, taken_at = describe_database(), timezone.now()
    Schema(DEFAULT_DB_ALIAS).refuse_newer_release(name)
    with draft_in(directory) as draft:
        with faults_of(name), opened(draft) as alias:
            if connection.vendor == "sqlite":
                with connection.cursor() as cursor:  # which leaves out what has been deleted
                    cursor.execute("VACUUM INTO %s", [str(draft)])
            else:
                _copy_from_postgres(alias)
            require_sound(alias, name)
            delete_passing_rows(alias)
            enclose_key_and_time(alias, taken_at)
        if not (contents := contents_of(draft)):
            raise CommandError(f"The site has never run on {name}.")
        yield draft, contents


def _copy_from_postgres(alias: str) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        schema = Schema(DEFAULT_DB_ALIAS)
        apply_migrations(schema.applied, alias)
        with transaction.atomic(alias):
            copy_rows(DEFAULT_DB_ALIAS, alias, schema.apps())


def _require_replaceable(target: Path, new: Contents) -> None:
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return
    if not (old := contents_of(target)):
        raise CommandError(f"Nothing is written, since {target} exists and is not a backup.")
    if not new.supersedes(old):
        raise CommandError(
            f"Nothing is written, since {target} holds {old}, while {describe_database()} has only "
            f"{new}. If that is right, choose another name."
        )
