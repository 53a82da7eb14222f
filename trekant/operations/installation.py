"""Holding each server to the settings that the stored data depends on."""

import logging
from hashlib import sha256

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.models import Min

from daily.models import Attempt, MarginCount
from trekant.models import Installation

logger = logging.getLogger(__name__)


def hash_of(key: str) -> str:
    return sha256(key.encode(errors="surrogateescape")).hexdigest()


def require_key(key_hash: str) -> None:
    """With another key a server's push messages would fail, and its recovery codes be wrong."""
    if key_hash != hash_of(settings.SECRET_KEY):
        raise CommandError(
            "This server's secret key is not the one that the database is used with. Set "
            f"TREKANT_SECRET_KEY to that key, or put it in {settings.DATA_DIR / 'secret_key'}. "
            "To change the key on purpose, run `trekant rekey`."
        )


@transaction.atomic
def join() -> None:
    """Before a server starts. The first one's settings become the site's."""
    wanted = settings.DAILY_START
    # Not the first stored deal, since the computers play every day, even if nobody else does.
    firsts = (each.objects.aggregate(first=Min("day"))["first"] for each in (Attempt, MarginCount))
    first_played = min(filter(None, firsts), default=None)
    stored, _ = Installation.objects.get_or_create(
        pk=1,
        defaults={
            "key_hash": hash_of(settings.SECRET_KEY),
            "daily_start": min(wanted, first_played or wanted),
        },
    )
    require_key(stored.key_hash)
    if not first_played:
        Installation.objects.update(daily_start=wanted)
    elif stored.daily_start != wanted:
        # Kept as a setting, since the content pages need it and must work without the database.
        settings.DAILY_START = stored.daily_start
        logger.warning(
            "Daily rounds have been played, so number 1 stays %s. Set TREKANT_DAILY_START to that.",
            stored.daily_start,
        )


def adopt_key() -> None:
    if Installation._meta.db_table in connection.introspection.table_names():  # else any will do
        Installation.objects.update(key_hash=hash_of(settings.SECRET_KEY))
