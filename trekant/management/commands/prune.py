from typing import Any

from django.core.management import BaseCommand

from games.people.searches import Searches
from trekant.operations.databases import database_errors, require_migrated
from trekant.operations.nightly import prune


class Command(BaseCommand):
    help = "Delete what has expired, such as guests with their games. `serve` does so every night."

    def handle(self, *args: Any, **options: Any) -> None:
        with database_errors():
            require_migrated()
            self.stdout.write(f"Deleted {prune(Searches())} guests")
