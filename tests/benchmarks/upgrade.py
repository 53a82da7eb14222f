"""How long the site is away while 100,000 of release 1's games are migrated."""

import argparse
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from time import perf_counter

from tests.data import DATA
from tests.operations.upgrading import in_place
from tests.processes import Server

GAMES = 100_000
COPIED = {"games_player": (), "games_game": ("player_id",), "games_finishedround": ("game_id",)}


def multiplied(target: Path) -> Path:
    """The stored sample, with its players, games and rounds repeated under new ids."""
    shutil.copy(DATA / "release-1.sqlite3", target)
    with closing(sqlite3.connect(target)) as database, database:
        [(sample,)] = database.execute("SELECT count(*) FROM games_game")
        for table, references in COPIED.items():
            columns = [name for _, name, *_ in database.execute(f"PRAGMA table_info({table})")]
            changed = {name: f"{name} + :step" for name in ("id", *references)}
            changed.update(user_id="NULL", guest_key="NULL")
            values = ", ".join(changed.get(name, name) for name in columns)
            database.executemany(
                f"INSERT INTO {table} SELECT {values} FROM {table} WHERE id <= {sample}",
                ({"step": step} for step in range(sample, GAMES, sample)),
            )
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", help="an empty database, which gets filled")
    url = parser.parse_args().postgres
    with tempfile.TemporaryDirectory(prefix="trekant-benchmark-") as scratch:
        site = Server(Path(scratch, "site"), **({"DATABASE_URL": url} if url else {}))
        in_place(site, multiplied(Path(scratch, "old.sqlite3")))
        started = perf_counter()
        migrated = site.run("migrate")
        if migrated.returncode:
            raise SystemExit(migrated.stderr)
        print(f"{GAMES:,} games migrated in {perf_counter() - started:.0f} s")


if __name__ == "__main__":
    main()
