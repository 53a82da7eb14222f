"""Keeping the site's files from the machine's other users, whatever their directory allows."""

import stat
from contextlib import suppress
from pathlib import Path


def make_private(path: Path) -> None:
    """If it exists. It is not opened, since closing a file drops this process's locks on it."""
    with suppress(FileNotFoundError):
        if (mode := path.stat().st_mode) & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(mode & stat.S_IRWXU)
