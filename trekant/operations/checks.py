"""The settings are checked here against each other, and against the stored data."""

import logging
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.core import checks
from django.core.management import CommandError
from django.db import connection, transaction
from django.db.models import Min

from daily.models import Attempt, MarginCount
from trekant.models import Installation

logger = logging.getLogger(__name__)


def proxy_is_named(**kwargs: Any) -> list[checks.CheckMessage]:
    if not settings.SECURE_SSL_REDIRECT or settings.TRUSTED_PROXIES:
        return []
    return [
        checks.Warning(
            "TREKANT_BASE_URL is https, but no proxy is trusted to forward the scheme.",
            hint="Set TREKANT_TRUSTED_PROXIES to the TLS proxy's address, such as 127.0.0.1.",
            id="trekant.W001",
        )
    ]


def address_is_set(**kwargs: Any) -> list[checks.CheckMessage]:
    if settings.SECURE_SSL_REDIRECT:
        return []
    return [
        checks.Warning(
            "The site has no public https address.",
            hint="Set TREKANT_BASE_URL=https://..., which also settles Django's security warnings.",
            id="trekant.W002",
        )
    ]


def operator_is_named(**kwargs: Any) -> list[checks.CheckMessage]:
    """Only `serve` stops for this, so that a site without them can still be backed up."""
    given = {"TREKANT_OPERATOR": settings.OPERATOR, "TREKANT_CONTACT": settings.CONTACT}
    missing = " and ".join(name for name, value in given.items() if not value)
    if not (missing and settings.SECURE_SSL_REDIRECT):
        return []
    return [
        checks.Error(
            f"Set {missing}: a site with an https address must say on Privatliv who is "
            "responsible for it, and how to reach them.",
            id="trekant.E001",
        )
    ]


def hash_of(key: str) -> str:
    return sha256(key.encode(errors="surrogateescape")).hexdigest()


def require_key(key_hash: str) -> None:
    """Refuse another secret key, with which push messages and recovery codes would fail."""
    if key_hash != hash_of(settings.SECRET_KEY):
        raise CommandError(
            "This server's secret key is not the one that the database is used with. Set "
            f"TREKANT_SECRET_KEY to that key, or put it in {settings.DATA_DIR / 'secret_key'}. "
            "To change the key on purpose, run `trekant rekey`."
        )


@transaction.atomic
def match_installation() -> None:
    """Store the first server's secret key and daily start, and hold later servers to them."""
    wanted = settings.DAILY_START
    # Stored deals prove nothing, since the computers play every day even if nobody else does.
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
        # It stays a setting, since the content pages need it and must work without the database.
        settings.DAILY_START = stored.daily_start
        logger.warning(
            "Daily rounds have been played, so number 1 stays %s. Set TREKANT_DAILY_START to that.",
            stored.daily_start,
        )


def adopt_key() -> None:
    """Make this server's secret key the site's. An unmigrated database takes any key already."""
    if Installation._meta.db_table in connection.introspection.table_names():
        Installation.objects.update(key_hash=hash_of(settings.SECRET_KEY))
