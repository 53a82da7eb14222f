"""The night's chore: a backup, and then pruning. What came of it is kept in the database."""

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
from trekant.operations.backups import back_up_for_the_night, drafts, rotation, upgrades
from trekant.operations.backups.contents import contents_of

from .databases import backup_lock

BEGINS = timedelta(hours=4, minutes=15)  # after midnight, Danish time
ANOTHER_NIGHT = timedelta(hours=18)

night_read = Signal()  # sent with `night`, at each look for work

logger = logging.getLogger(__name__)


def nights_due() -> list[date]:
    """The latest night is due until it has its backup, so a computer that was off catches up."""
    tonight, last = _night_of(timezone.now()), Night.latest()
    night_read.send(None, night=last)
    # Another server's clock may be a little ahead. One that was far ahead must stop no backups.
    is_done = last.backed_up_at and (_night_of(last.backed_up_at) - tonight).days in (0, 1)
    return [] if is_done else [tonight]


def back_up_and_prune(night: date, searches: Searches) -> None:
    with _failure_noted("The nightly backup failed"), backup_lock() as has_turn:
        if not (has_turn and nights_due()):
            return
        is_first = not Night.latest().backed_up_at
        _note(predecessor=_predecessor())
        try:  # it only reads the database, so it can run in the process of the lowest priority
            backup = searches.run(back_up_for_the_night, is_first)
        finally:
            drafts.delete_abandoned(settings.BACKUP_DIR)
        _note(backed_up_at=timezone.now(), backup=str(backup.file), failed_at=None, failure="")
        with _failure_noted("Old backups are left"):
            rotation.delete_surplus(backup, rotation.KEPT)
        with _failure_noted("Pruning failed"):
            prune(searches)
        if warning := sign_of_loss():
            _fail(warning)


def sign_of_loss() -> str:
    """Tell of a much fuller backup from before this database. A lost one soon fills again."""
    file = _predecessor()
    held = contents_of(Path(file)) if file else None
    if not held or held.players <= 2 * Player.objects.count():
        return ""
    return (
        f"A backup from before this database holds {held}. If they were lost, stop the site and "
        f"run: {shlex.join([sys.argv[0], 'restore', file])}"
    )


def _predecessor() -> str:
    """Give the newest backup from before this database's first, if there is one."""
    if (night := Night.latest()).backed_up_at:
        return night.predecessor
    newest = rotation.newest(settings.BACKUP_DIR)
    return str(newest.file) if newest else ""


def prune(searches: Searches) -> int:
    """Delete what has expired, and give the number of guests that went."""
    now = timezone.now()
    for model in (RateCount, Receipt, Transfer):
        model.objects.filter(expires__lt=now).delete()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    upgrades.delete_old_copies()
    for player_id in list(personal_data.unfinished_erasures()):
        personal_data.finish_erasure(player_id, searches)
    guests = 0
    if today := _day_surely_reached():
        # Each guest is asked for again under a lock, since they may just have come back.
        expired = players.expired(today)
        guests = sum(personal_data.erase(each, searches, expired) for each in list(expired))
        Device.objects.filter(last_used__lt=today - players.KEPT_FOR).delete()
    devices.drop_if_empty(Device.objects.all())
    return guests


def _night_of(moment: datetime) -> date:
    return (timezone.localtime(moment) - BEGINS).date()


def _day_surely_reached() -> date | None:
    """The clock must have come to a day on two nights running. The first night gives None."""
    now, last = timezone.now(), Night.objects.get_or_create(pk=1)[0]
    if not timedelta() <= now - last.read_at < ANOTHER_NIGHT:
        last.reached = timezone.localdate(min(now, last.read_at))
        _note(reached=last.reached, read_at=now)
    return last.reached


@contextmanager
def _failure_noted(what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        is_foreseen = isinstance(error, CommandError)
        _fail(f"{what}. {error if is_foreseen else 'The log has the cause.'}", not is_foreseen)


def _fail(failure: str, with_traceback: bool = False) -> None:
    logger.error("%s", failure, exc_info=with_traceback)
    _note(failed_at=timezone.now(), failure=failure)


def _note(**fields: Any) -> None:
    Night.objects.update_or_create(pk=1, defaults=fields)
