"""What a file must pass, both to become a backup and to be restored."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import connections


def require_sound(alias: str, name: object) -> None:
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
def faults_of(name: object) -> Iterator[None]:
    """A stored value that is not of its column's kind can raise anything. Say it in one line."""
    try:
        yield
    except (CommandError, OSError):
        raise
    except Exception as error:
        raise CommandError(f"Cannot copy {name}: {' '.join(str(error).split())}") from error
