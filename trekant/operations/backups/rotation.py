"""A directory of dated backups. Files with other names are left alone."""

import re
from datetime import UTC, datetime
from pathlib import Path

from .contents import Contents, contents_of

_DATED = re.compile(r"trekant-\d{4}-\d\d-\d\dT\d{6}Z\.sqlite3")


def next_backup(directory: Path) -> Path:
    return directory / f"trekant-{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}.sqlite3"


def dated_backups(directory: Path) -> list[Path]:
    """The newest first."""
    return sorted((p for p in directory.iterdir() if _DATED.fullmatch(p.name)), reverse=True)


def newest_contents(directory: Path) -> Contents | None:
    return next(filter(None, map(contents_of, dated_backups(directory))), None)


def surplus(newest: Path, keep: int) -> list[Path]:
    """Never the backup just written, even if the clock has been set back."""
    return [path for path in dated_backups(newest.parent) if path != newest][keep - 1 :]
