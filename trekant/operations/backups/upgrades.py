"""The copy that is kept before a migration, since migrations do not run backwards."""

import logging
import time
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from . import rotation
from .contents import contents_of
from .drafts import publish
from .snapshots import snapshot

KEPT_FOR = timedelta(days=rotation.KEPT)

logger = logging.getLogger(__name__)


def keep_copy() -> None:
    """With no rehearsal, which would run the very migrations that the copy is there to undo."""
    directory = _directory()
    try:
        directory.mkdir(mode=0o700, exist_ok=True)
        earlier, copy = rotation.dated_backups(directory), rotation.next_backup(directory)
        with snapshot(directory) as (draft, contents):
            publish(draft, copy)
        for path in earlier:  # a migration that fails at every restart must not fill the disk
            if path != copy and contents_of(path) == contents:
                path.unlink()
    except OSError as error:
        raise CommandError(
            f"Nothing is migrated, since no copy can be kept in {directory}: {error.strerror}."
        ) from None
    logger.warning(
        "Migrating the database. To go back, restore %s. That copy is deleted after %d days.",
        copy,
        KEPT_FOR.days,
    )


def delete_old_copies() -> None:
    for copy in rotation.dated_backups(_directory()):
        if copy.stat().st_mtime < time.time() - KEPT_FOR.total_seconds():
            copy.unlink()
            logger.warning("Deleted %s, the copy from before an upgrade.", copy)


def _directory() -> Path:
    return settings.DATA_DIR / "before-upgrade"
