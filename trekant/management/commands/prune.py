from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DEFAULT_DB_ALIAS
from django.utils import timezone

from games.models import Device, Player, Transfer
from games.people import devices
from games.people.searches import Searches
from games.people.visitors import COOKIE_LIFETIME
from trekant.accounts import history
from trekant.operations.backups import upgrades
from trekant.operations.schema import Schema
from trekant.operations.upkeep import database_errors, site_database


class Command(BaseCommand):
    help = "Delete what has expired: sign-ins, guests with their games, and upgrades' copies."

    def handle(self, *args: Any, **options: Any) -> None:
        oldest = timezone.localdate() - COOKIE_LIFETIME
        expired = Player.objects.filter(user=None, last_played__lt=oldest)
        with database_errors():
            schema = Schema(DEFAULT_DB_ALIAS)
            schema.refuse_later(site_database())
            if schema.pending:
                raise CommandError(f"Nothing is deleted, since {site_database()} is not migrated.")
            upgrades.delete_old_copies()
            call_command("clearsessions")
            # Each is asked for again under a lock, since a guest may just have come back.
            guests = sum(history.erase(each, Searches(), expired) for each in list(expired))
            Device.objects.filter(last_played__lt=oldest).delete()
            devices.drop_if_empty(Device.objects.all())
            Transfer.objects.filter(expires__lt=timezone.now()).delete()
        self.stdout.write(f"Deleted {guests} guests")
