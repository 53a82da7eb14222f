"""Each night the site is backed up and expired data is deleted. `Night` stores how it went."""

import logging
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.core.management import CommandError
from django.dispatch import Signal
from django.utils import timezone

from games.models import Device, Player, RateCount, Receipt, Transfer
from games.people import devices, players
from games.people.searches import Searches
from trekant.accounts import personal_data
from trekant.models import Night

from .backups import back_up_for_the_night, copying, rotation, snapshots
from .databases import backup_lock

BEGINS = timedelta(hours=4, minutes=15)  # The night begins at 04:15 Danish time.
ANOTHER_NIGHT = timedelta(hours=18)  # Clock readings this far apart count as two nights.

night_read = Signal()  # It is sent with `night` whenever the server looks for due chores.

logger = logging.getLogger(__name__)


def nights_due() -> list[date]:
    """Return the latest night until it has a backup, so that a computer that was off catches up."""
    tonight, last = _night_of(timezone.now()), Night.latest()
    night_read.send(None, night=last)
    # Another server's clock may be a little ahead, but one far ahead must not stop the backups.
    is_done = last.backed_up_at and (_night_of(last.backed_up_at) - tonight).days in (0, 1)
    return [] if is_done else [tonight]


def back_up_and_prune(night: date, searches: Searches) -> None:
    with _recording_failure("The nightly backup failed"), backup_lock() as has_lock:
        if not (has_lock and nights_due()):
            return
        is_first = not Night.latest().backed_up_at
        _record(predecessor=_predecessor())
        try:  # The backup only reads the database, so it can run in the low-priority process.
            backup = searches.run(back_up_for_the_night, is_first)
        finally:
            copying.delete_abandoned_drafts(settings.BACKUP_DIR)
        _record(backed_up_at=timezone.now(), backup=str(backup.file), failed_at=None, failure="")
        with _recording_failure("Old backups are left"):
            rotation.delete_surplus(backup, rotation.KEPT)
        with _recording_failure("Pruning failed"):
            prune(searches)
        if warning := data_loss_warning():
            _fail(warning)


def data_loss_warning() -> str:
    """Warn if a backup from before this database has over twice its players, or return ""."""
    file = _predecessor()
    held = rotation.contents_of(Path(file)) if file else None
    if not held or held.players <= 2 * Player.objects.count():
        return ""
    return (
        f"A backup from before this database holds {held}. If they were lost, stop the site and "
        f"run: {shlex.join([sys.argv[0], 'restore', file])}"
    )


def _predecessor() -> str:
    """Return the newest backup that was there before this database made its first, if any."""
    if (night := Night.latest()).backed_up_at:
        return night.predecessor
    newest = rotation.newest(settings.BACKUP_DIR)
    return str(newest.file) if newest else ""


def prune(searches: Searches) -> int:
    """Delete what has expired, and return the number of guests that were deleted."""
    now = timezone.now()
    for model in (RateCount, Receipt, Transfer):
        model.objects.filter(expires__lt=now).delete()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    snapshots.delete_old_upgrade_copies()
    for player_id in list(personal_data.unfinished_erasures()):
        personal_data.finish_erasure(player_id, searches)
    guests = 0
    if today := _confirmed_date():
        # `erase` checks each guest again under a lock, since they may just have come back.
        expired = players.expired(today)
        guests = sum(personal_data.erase(each, searches, expired) for each in list(expired))
        Device.objects.filter(last_used__lt=today - players.KEPT_FOR).delete()
    devices.drop_if_empty(Device.objects.all())
    return guests


def _night_of(moment: datetime) -> date:
    return (timezone.localtime(moment) - BEGINS).date()


def _confirmed_date() -> date | None:
    """Return a date that the clock has reached on two nights, since one reading may be wrong."""
    now, last = timezone.now(), Night.objects.get_or_create(pk=1)[0]
    if not timedelta() <= now - last.read_at < ANOTHER_NIGHT:
        last.reached = timezone.localdate(min(now, last.read_at))
        _record(reached=last.reached, read_at=now)
    return last.reached


@contextmanager
def _recording_failure(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        is_expected = isinstance(error, CommandError)
        _fail(f"{what}. {error if is_expected else 'The log has the cause.'}", not is_expected)


def _fail(failure: str, with_traceback: bool = False) -> None:
    logger.error("%s", failure, exc_info=with_traceback)
    _record(failed_at=timezone.now(), failure=failure)


def _record(**fields: Any) -> None:
    Night.objects.update_or_create(pk=1, defaults=fields)
