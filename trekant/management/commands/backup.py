from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from trekant.operations.backups import rotation
from trekant.operations.backups.contents import Contents, contents_of
from trekant.operations.backups.snapshots import back_up
from trekant.operations.upkeep import database_errors, site_database


class Command(BaseCommand):
    help = "Write a consistent copy of the database to one file. People can play meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="PATH",
            help="a new file, a backup to replace, or a directory, which gets a dated file",
        )
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the directory's N newest"
        )

    def handle(self, *args: Any, file: str | Path, keep: int | None, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError("--keep must be at least 1.")
        # A Path drops the slash, and the "directory" would be one file, replaced each night.
        wants_directory = keep or str(file).endswith("/")
        file, newest = Path(file), None
        try:
            if file.is_dir():
                file, newest = rotation.next_backup(file), rotation.newest_contents(file)
            elif wants_directory:
                raise CommandError(f"Dated backups need a directory, and {file} is not one.")
            with database_errors():
                contents = back_up(file, newest)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Copied {contents} from {site_database()}")
        self.stdout.write(f"Wrote {file}")
        if keep:
            self._rotate(file, contents, keep)

    def _rotate(self, newest: Path, contents: Contents, keep: int) -> None:
        spared = []
        try:
            for old in rotation.surplus(newest, keep):
                if (held := contents_of(old)) and contents.supersedes(held):
                    old.unlink()
                    self.stdout.write(f"Deleted {old}")
                else:
                    spared.append(old.name)
        except OSError as error:
            raise CommandError(f"Cannot delete {error.filename}: {error.strerror}.") from None
        if spared:
            raise CommandError(
                "Kept old backups that hold over twice the rows of the new one, or cannot be read. "
                f"If no data has been lost, delete them yourself: {' '.join(spared)}"
            )
