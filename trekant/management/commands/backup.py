from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from trekant.operations.backups import BackupError, back_up
from trekant.operations.upkeep import database_errors


class Command(BaseCommand):
    help = "Write a consistent copy of the database to one file. People can play meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="replaced if it exists")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with database_errors():
                back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Wrote {file}")
