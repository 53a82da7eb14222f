"""A directory of dated backups. Files with other names are left alone."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.core.management import CommandError
from django.utils import timezone

from .contents import Contents, contents_of

KEPT = 14  # nightly backups, as Privatliv says

_NAME = "trekant-%Y-%m-%dT%H%M%SZ.sqlite3"
_DATED = re.compile(r"trekant-\d{4}-\d\d-\d\dT\d{6}Z\.sqlite3")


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
    """List them with the newest first. Those that a wrong clock has dated ahead come last."""
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).strftime(_NAME)
    found = (file for file in directory.glob("*") if _DATED.fullmatch(file.name))
    return sorted(found, key=lambda file: (file.name < tomorrow, file.name), reverse=True)


def newest(directory: Path) -> Backup | None:
    """Pass over any that cannot be read."""
    for file in dated_backups(directory):
        if contents := contents_of(file):
            return Backup(file, contents)
    return None


def delete_surplus(new: Backup, keep: int, tell: Callable[[str], None] = lambda line: None) -> None:
    """The backup just written always stays, even if the clock has been set back."""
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
