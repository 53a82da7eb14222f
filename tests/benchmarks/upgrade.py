"""How long the site is away while 100,000 of release 1's games are migrated."""

import argparse
import os
import resource
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from time import perf_counter

from tests.data import DATA
from tests.operations.upgrading import in_place
from tests.processes import TREKANT, Server, environment

COPIED = {"games_player": (), "games_game": ("player_id",), "games_finishedround": ("game_id",)}


def multiplied(target: Path, games: int) -> Path:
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
                ({"step": step} for step in range(sample, games, sample)),
            )
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL", help="an empty database, which gets filled")
    parser.add_argument("--games", type=int, default=100_000)
    options = parser.parse_args()
    url, games = options.postgres, options.games
    with tempfile.TemporaryDirectory(prefix="trekant-benchmark-") as scratch:
        site = Server(Path(scratch, "site"), **({"DATABASE_URL": url} if url else {}))
        in_place(site, multiplied(Path(scratch, "old.sqlite3"), games))
        started = perf_counter()
        before = sum(os.times()[2:4])
        given = environment(site.data_dir, **site.settings)
        subprocess.run([*TREKANT, "migrate", "--verbosity", "0"], env=given, check=True)
        seconds, cpu = perf_counter() - started, sum(os.times()[2:4]) - before
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
        print(f"{games:,} games migrated in {seconds:.0f} s, with {cpu:.0f} s of CPU and {peak} MB")


if __name__ == "__main__":
    main()
