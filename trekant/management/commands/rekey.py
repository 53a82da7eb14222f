from typing import Any

from django.core.management import BaseCommand

from trekant.operations import checks
from trekant.operations.databases import database_errors


class Command(BaseCommand):
    help = "Make this server's secret key the site's."

    def handle(self, *args: Any, **options: Any) -> None:
        with database_errors():
            checks.adopt_key()
        self.stdout.write("This server's key is now the site's. Restart every server with it.")
