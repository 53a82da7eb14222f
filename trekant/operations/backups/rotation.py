"""Backup files are named by their time, compared by their contents, and deleted when old."""

import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.core.management import CommandError
from django.template.defaultfilters import pluralize
from django.utils import timezone

from games.models import Game, Player

from .copying import data_tables

KEPT = 14  # The privacy page tells players that this many nightly backups are kept.
KEY_TABLE, TIME_TABLE = "backup_secret_key", "backup_time"  # Only a backup has these tables.

_NAME = "trekant-%Y-%m-%dT%H%M%SZ.sqlite3"
_DATED = re.compile(r"trekant-\d{4}-\d\d-\d\dT\d{6}Z\.sqlite3")
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"


class Contents(NamedTuple):
    players: int
    games: int
    rows: int
    migrations: int

    def __str__(self) -> str:
        players = f"{self.players} player{pluralize(self.players)}"
        return f"{players}, {self.games} game{pluralize(self.games)} ({self.rows} rows in all)"

    def supersedes(self, old: "Contents") -> bool:
        """Tell whether this may replace `old`. Far fewer rows suggest that data has been lost."""
        return 2 * self.rows >= old.rows and bool(self.players or not old.players)


def contents_of(backup: Path) -> Contents | None:
    """Count what a backup of any release holds, or return None if it is no readable backup."""
    address = f"{backup.absolute().as_uri()}?mode=ro&immutable=1"
    try:
        if not backup.is_file() or is_live_database(backup):
            return None
        with closing(sqlite3.connect(address, uri=True)) as file:
            counts = {
                table: file.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0]
                for [table] in file.execute(_TABLES)
                if table not in (KEY_TABLE, TIME_TABLE)
            }
        return Contents(
            players=counts[Player._meta.db_table],
            games=counts[Game._meta.db_table],
            rows=sum(counts[table] for table in data_tables([*counts])),
            migrations=counts["django_migrations"],
        )
    except (OSError, sqlite3.Error, KeyError):
        return None


def is_live_database(file: Path) -> bool:
    """Tell whether a site has run on the file. Its header then says WAL, as no backup's does."""
    with file.open("rb") as raw:
        return raw.read(20)[18:] == b"\2\2"


class Backup(NamedTuple):
    file: Path
    contents: Contents


def next_backup(directory: Path) -> Path:
    return directory / datetime.now(UTC).strftime(_NAME)


def time_of(backup: Path) -> datetime:
    return datetime.strptime(backup.name, _NAME).replace(tzinfo=UTC)


def local_time(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%Y-%m-%d %H:%M %Z}"


def dated_backups(directory: Path) -> list[Path]:
    """List the backups with the newest first, and those that are dated in the future last."""
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).strftime(_NAME)
    found = (file for file in directory.glob("*") if _DATED.fullmatch(file.name))
    return sorted(found, key=lambda file: (file.name < tomorrow, file.name), reverse=True)


def newest(directory: Path) -> Backup | None:
    """Return the newest backup that can be read."""
    for file in dated_backups(directory):
        if contents := contents_of(file):
            return Backup(file, contents)
    return None


def delete_surplus(new: Backup, keep: int, tell: Callable[[str], None] = lambda line: None) -> None:
    """Delete all but `keep` backups. The new one stays, even if the clock has been set back."""
    others, spared = [p for p in dated_backups(new.file.parent) if p != new.file], []
    try:
        for old in others[keep - 1 :]:
            if (held := contents_of(old)) and new.contents.supersedes(held):
                old.unlink()
                tell(f"Deleted {old}")
            else:
                spared.append(old.name)
    except OSError as error:
        raise CommandError(f"Cannot delete {error.filename}: {error.strerror}.") from None
    if spared:
        raise CommandError(
            "Kept old backups that hold over twice the rows of the new one, or cannot be read. "
            f"If no data has been lost, delete them yourself: {' '.join(spared)}"
        )
