"""Writing one moment's whole state to a file, while people play."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, transaction

from ..schema import Schema, apply
from ..upkeep import site_database
from .contents import Contents, contents_of
from .drafts import draft_in, opened, publish
from .keys import enclose_key
from .restoration import rehearse
from .rows import copy_rows
from .soundness import faults_of, require_sound


def back_up(target: Path, newest: Contents | None = None) -> Contents:
    """`newest` is of the backup before this one, in a directory of them."""
    target = target.resolve()
    if connection.vendor == "sqlite":
        live = Path(connection.settings_dict["NAME"]).resolve()
        if not live.exists():
            raise CommandError(f"There is no database at {live}. Is TREKANT_DATA_DIR right?")
        if target in [Path(f"{live}{part}") for part in ("", "-wal", "-shm", "-journal")]:
            raise CommandError(f"{target} is the live database.")
    with snapshot(target.parent) as (draft, contents):
        if newest and newest.players and not contents.players:
            raise CommandError(
                f"Nothing is written, since {site_database()} is empty, while a backup in "
                f"{target.parent} holds {newest}. If that is right, move the backups away."
            )
        _require_replaceable(target, contents)
        rehearse(draft, site_database())
        publish(draft, target)
    return contents


@contextmanager
def snapshot(directory: Path) -> Iterator[tuple[Path, Contents]]:
    """A draft with the database's own schema, so that the release which wrote it can load it."""
    name = site_database()
    Schema(DEFAULT_DB_ALIAS).refuse_later(name)
    with draft_in(directory) as draft:
        with faults_of(name), opened(draft) as alias:
            if connection.vendor == "sqlite":
                with connection.cursor() as cursor:  # which leaves out what has been deleted
                    cursor.execute("VACUUM INTO %s", [str(draft)])
            else:
                _copy_from_postgres(alias)
            require_sound(alias, name)
            enclose_key(alias)
        if not (contents := contents_of(draft)):
            raise CommandError(f"The site has never run on {name}.")
        yield draft, contents


def _copy_from_postgres(alias: str) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        schema = Schema(DEFAULT_DB_ALIAS)
        apply(schema.applied, alias)
        with transaction.atomic(alias):
            copy_rows(DEFAULT_DB_ALIAS, alias, schema.apps())


def _require_replaceable(target: Path, new: Contents) -> None:
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        return
    if not (old := contents_of(target)):
        raise CommandError(f"Nothing is written, since {target} exists and is not a backup.")
    if not new.supersedes(old):
        raise CommandError(
            f"Nothing is written, since {target} holds {old}, while {site_database()} has only "
            f"{new}. If that is right, choose another name."
        )
