from datetime import date, timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone

from games.models import Device, Transfer
from games.people import devices, players
from games.people.searches import Searches
from trekant.accounts import history
from trekant.models import ClockReading
from trekant.operations.backups import upgrades
from trekant.operations.schema import Schema
from trekant.operations.upkeep import database_errors, site_database

ANOTHER_NIGHT = timedelta(hours=18)


class Command(BaseCommand):
    help = "Delete what has expired: sign-ins, guests with their games, and upgrades' copies."

    def handle(self, *args: Any, **options: Any) -> None:
        with database_errors():
            schema = Schema(DEFAULT_DB_ALIAS)
            schema.refuse_later(site_database())
            if schema.pending:
                raise CommandError(f"Nothing is deleted, since {site_database()} is not migrated.")
            upgrades.delete_old_copies()
            for player_id in list(history.unfinished_erasures()):
                history.finish_erasure(player_id, Searches())
            today = _day_surely_reached()
            guests = _expire(today) if today else 0
            devices.drop_if_empty(Device.objects.all())
            Transfer.objects.filter(expires__lt=timezone.now()).delete()
        self.stdout.write(f"Deleted {guests} guests")


def _day_surely_reached() -> date | None:
    """The clock must have come to a day on two nights running. The first night gives None."""
    now, today = timezone.now(), timezone.localdate()
    last, _ = ClockReading.objects.get_or_create(pk=1, defaults={"read_at": now})
    if not timedelta() <= now - last.read_at < ANOTHER_NIGHT:
        last.reached, last.read_at = min(today, timezone.localdate(last.read_at)), now
        last.save()
    return last.reached


def _expire(today: date) -> int:
    """Each guest is asked for again under a lock, since they may just have come back."""
    expired = players.expired(today)
    guests = sum(history.erase(each, Searches(), expired) for each in list(expired))
    Device.objects.filter(last_used__lt=today - players.KEPT_FOR).delete()
    return guests
