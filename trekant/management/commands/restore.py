from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from trekant.operations.backups import BackupError, restore, site_database
from trekant.operations.upkeep import database_errors


class Command(BaseCommand):
    help = "Load a backup, or another site's SQLite database, into this site's empty database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with database_errors():
                contents = restore(file)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Restored {contents} into {site_database()}")
