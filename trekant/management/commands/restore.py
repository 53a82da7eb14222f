from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from trekant.operations.backups.snapshots import restore
from trekant.operations.databases import database_errors


class Command(BaseCommand):
    help = "Load a backup, or another site's SQLite database, into this site's empty database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with database_errors():
                news = restore(file)
        except OSError as error:
            verb = "read" if error.filename == str(file) else "write"
            raise CommandError(f"Cannot {verb} {error.filename}: {error.strerror}.") from None
        self.stdout.write("\n".join(news))
