import os
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from trekant.operations.backups import rotation
from trekant.operations.backups.snapshots import back_up, back_up_dated
from trekant.operations.databases import describe_database


class Command(BaseCommand):
    help = "Write a consistent copy of the database to one file. `serve` does so every night."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path",
            metavar="PATH",
            nargs="?",
            help="a new file, a backup to replace, or a directory, which gets a dated file "
            "(default: TREKANT_BACKUP_DIR)",
        )
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the directory's N newest"
        )

    def handle(self, *args: Any, path: str | None, keep: int | None, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError("--keep must be at least 1.")
        if path is None:
            backup = back_up_dated()
        elif os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises without permission.
            backup = back_up_dated(Path(path))
        elif keep or str(path).endswith("/"):  # One file would be replaced each night.
            raise CommandError(f"Dated backups need a directory, and {Path(path)} is not one.")
        else:
            backup = back_up(Path(path))
        self.stdout.write(f"Copied {backup.contents} from {describe_database()}")
        self.stdout.write(f"Wrote {backup.file}")
        if keep:
            rotation.delete_surplus(backup, keep, self.stdout.write)
