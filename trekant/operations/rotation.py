"""A directory of dated backups. Files with other names are left alone."""

import re
import shutil
import time
from datetime import UTC, datetime
from pathlib import Path

from .backups import DRAFT_PREFIX, Contents, contents_of

_DATED = re.compile(r"trekant-\d{4}-\d\d-\d\dT\d{6}Z\.sqlite3")
_DAY = 24 * 3600


def next_backup(directory: Path) -> Path:
    return directory / f"trekant-{datetime.now(UTC):%Y-%m-%dT%H%M%SZ}.sqlite3"


def dated_backups(directory: Path) -> list[Path]:
    """The newest first."""
    return sorted((p for p in directory.iterdir() if _DATED.fullmatch(p.name)), reverse=True)


def surplus(newest: Path, keep: int) -> list[Path]:
    """Never the backup just written, even if the clock has been set back."""
    return [path for path in dated_backups(newest.parent) if path != newest][keep - 1 :]


def supersedes(new: Contents, backup: Path) -> bool:
    """A database that was lost does not stay empty: the next visitor starts to fill a new one."""
    old = contents_of(backup)
    return old is not None and 2 * new.rows >= old.rows


def delete_abandoned_drafts(directory: Path) -> None:
    """A backup that is killed leaves its draft behind."""
    for draft in directory.glob(f"{DRAFT_PREFIX}*"):
        if draft.stat().st_mtime < time.time() - _DAY:
            shutil.rmtree(draft)
