"""SQLite files that only this process uses, while it makes or loads a backup."""

import fcntl
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.sqlite3.base import DatabaseWrapper

DRAFT_PREFIX = ".trekant-draft-"
_LOCK = "lock"
_DAY = 24 * 3600


@contextmanager
def draft_in(directory: Path) -> Iterator[Path]:
    """A name for a file, in a directory of its own that only we can read."""
    delete_abandoned(directory)
    with (
        TemporaryDirectory(prefix=DRAFT_PREFIX, dir=directory) as private,
        Path(private, _LOCK).open("w") as lock,
    ):
        with suppress(OSError):  # not every file system has locks
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield Path(private, "draft").absolute()


def delete_abandoned(directory: Path) -> None:
    """Delete what killed processes have left: drafts whose lock is free, or a day old."""
    for private in directory.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError):
            if private.stat().st_mtime > time.time() - _DAY:
                with (private / _LOCK).open("r+") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(private)


@contextmanager
def opened(draft: Path) -> Iterator[str]:
    """Gives the alias under which Django knows it meanwhile."""
    alias = str(draft)
    pragmas = "PRAGMA synchronous=OFF; PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY"
    given = {"NAME": draft, "OPTIONS": {"init_command": pragmas}}
    [settings] = connections.configure_settings({DEFAULT_DB_ALIAS: given}).values()
    connections[alias] = DatabaseWrapper(settings, alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def publish(draft: Path, target: Path) -> None:
    """The file appears whole, and is on disk when this returns."""
    draft.chmod(0o600)
    _flush(draft)
    draft.replace(target)
    with suppress(OSError):  # not every file system can flush a directory
        _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
