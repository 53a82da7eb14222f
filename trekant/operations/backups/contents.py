"""What a backup holds, and whether a newer one may take its place."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from games.models import Game, Player

from .keys import KEY_TABLE, TIME_TABLE
from .rows import data_tables

_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
_WAL = b"\2\2"  # at offset 18 of the file's header


class Contents(NamedTuple):
    players: int
    games: int
    rows: int
    migrations: int

    def __str__(self) -> str:
        players = f"{self.players} player{pluralize(self.players)}"
        return f"{players}, {self.games} game{pluralize(self.games)} ({self.rows} rows in all)"

    def supersedes(self, old: "Contents") -> bool:
        """A database that was lost does not stay empty: the next visitor starts to fill it."""
        return 2 * self.rows >= old.rows and bool(self.players or not old.players)


def contents_of(backup: Path) -> Contents | None:
    """Of a backup from any release. None if the file is not one, or cannot be read."""
    address = f"{backup.absolute().as_uri()}?mode=ro&immutable=1"
    try:
        if not backup.is_file() or is_a_sites_own(backup):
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


def is_a_sites_own(file: Path) -> bool:
    """A database that a site has run on is in WAL mode, and a backup never is."""
    with file.open("rb") as raw:
        return raw.read(20)[18:] == _WAL
