"""The night's chore: a backup, and then pruning. What came of it is kept in the database."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from games.models import Device, RateCount, Receipt, Transfer
from games.people import devices, players
from games.people.searches import Searches
from trekant.accounts import history
from trekant.models import Night

from .backups import rotation, upgrades
from .searcher import with_django
from .upkeep import turn_to_back_up

BEGINS = timedelta(hours=4, minutes=15)  # after midnight, Danish time
ANOTHER_NIGHT = timedelta(hours=18)

logger = logging.getLogger(__name__)


def nights_due() -> list[date]:
    """The latest night is due until it has its backup, so a computer that was off catches up."""
    tonight, done = _night_of(timezone.now()), Night.latest().backed_up_at
    # Another server's clock may be a little ahead. One that was far ahead must stop no backups.
    return [] if done and (_night_of(done) - tonight).days in (0, 1) else [tonight]


def back_up_and_prune(night: date, searches: Searches) -> None:
    with turn_to_back_up() as has_turn, _failure_noted():
        if not (has_turn and nights_due()):
            return
        # The backup only reads the database, so it can run in the process of the lowest priority.
        backup = searches.run(with_django, f"{__package__}.backups.snapshots.back_up_dated")
        _note(backed_up_at=timezone.now(), backup=str(backup.file), failed_at=None, failure="")
        with _failure_noted():
            rotation.delete_surplus(backup, rotation.KEPT)
        prune(searches)


def prune(searches: Searches) -> int:
    """Delete what has expired, and give the number of guests that went."""
    now = timezone.now()
    for model in (RateCount, Receipt, Transfer):
        model.objects.filter(expires__lt=now).delete()
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    upgrades.delete_old_copies()
    for player_id in list(history.unfinished_erasures()):
        history.finish_erasure(player_id, searches)
    guests = 0
    if today := _day_surely_reached():
        # Each guest is asked for again under a lock, since they may just have come back.
        expired = players.expired(today)
        guests = sum(history.erase(each, searches, expired) for each in list(expired))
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
def _failure_noted() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        is_foreseen = isinstance(error, CommandError)
        cause = str(error) if is_foreseen else f"{type(error).__name__}: see the log."
        logger.error("The nightly backup and pruning failed. %s", cause, exc_info=not is_foreseen)
        _note(failed_at=timezone.now(), failure=cause)


def _note(**fields: Any) -> None:
    Night.objects.update_or_create(pk=1, defaults=fields)
