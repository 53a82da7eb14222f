from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, transaction
from django.utils import timezone

from games.models import Player
from games.people.searches import Searches
from games.people.visitors import COOKIE_LIFETIME
from games.tables.seats import forget_all, leave_the_others
from trekant.operations.backups import upgrades
from trekant.operations.schema import Schema
from trekant.operations.upkeep import database_errors, site_database

BATCH = 100  # guests a transaction, so that players never wait long for the write lock


class Command(BaseCommand):
    help = "Delete what has expired: sessions, guests with their games, and upgrades' copies."

    def handle(self, *args: Any, **options: Any) -> None:
        expired = Player.objects.filter(
            user=None, last_played__lt=timezone.localdate() - COOKIE_LIFETIME
        )
        guests = 0
        with database_errors():
            schema = Schema(DEFAULT_DB_ALIAS)
            schema.refuse_later(site_database())
            if schema.pending:
                raise CommandError(f"Nothing is deleted, since {site_database()} is not migrated.")
            upgrades.delete_old_copies()
            call_command("clearsessions")
            while batch := list(expired.values_list("pk", flat=True)[:BATCH]):
                leave_the_others(batch, Searches())  # first, as computers that take over may think
                with transaction.atomic():
                    # Asked again under a lock, since a guest may just have come back.
                    locked = expired.select_for_update().filter(pk__in=batch)
                    gone = list(locked.values_list("pk", flat=True))
                    forget_all(gone, Searches())
                    Player.objects.filter(pk__in=gone).delete()
                guests += len(gone)
        self.stdout.write(f"Deleted {guests} guests")
