from typing import Any

from django.contrib.sessions.models import Session
from django.core.management import BaseCommand
from django.db import transaction
from django.utils import timezone

from games.models import Player
from games.tables.leaving import forget_all, leave_the_others
from games.tables.players import GUEST_LIFETIME
from trekant.operations.upkeep import database_errors

BATCH = 100  # guests a transaction, so that players never wait long for the write lock


class Command(BaseCommand):
    help = "Delete expired sessions, and guests whose cookie has expired, with their games."

    def handle(self, *args: Any, **options: Any) -> None:
        expired = Player.objects.filter(
            user=None, last_played__lt=timezone.localdate() - GUEST_LIFETIME
        )
        guests = 0
        with database_errors():
            sessions, _ = Session.objects.filter(expire_date__lt=timezone.now()).delete()
            while batch := list(expired.values_list("pk", flat=True)[:BATCH]):
                leave_the_others(batch)  # first, since the computers that take over may think
                with transaction.atomic():
                    # Asked again under a lock, since a guest may just have come back.
                    locked = expired.select_for_update().filter(pk__in=batch)
                    gone = list(locked.values_list("pk", flat=True))
                    forget_all(gone)
                    Player.objects.filter(pk__in=gone).delete()
                guests += len(gone)
        self.stdout.write(f"Deleted {sessions} sessions and {guests} guests")
