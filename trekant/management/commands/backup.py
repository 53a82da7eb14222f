from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from trekant.operations import rotation
from trekant.operations.backups import BackupError, Contents, back_up, site_database
from trekant.operations.upkeep import database_errors


class Command(BaseCommand):
    help = "Write a consistent copy of the database to one file. People can play meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="PATH",
            help="a file, which is replaced, or a directory, which gets a dated file",
        )
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the directory's N newest"
        )

    def handle(self, *args: Any, file: str | Path, keep: int | None, **options: Any) -> None:
        if keep is not None and keep < 1:
            raise CommandError("--keep must be at least 1.")
        # A Path drops the slash, and the "directory" would be one file, replaced each night.
        wants_directory = keep or str(file).endswith("/")
        file, earlier = Path(file), []
        try:
            if file.is_dir():
                file, earlier = rotation.next_backup(file), rotation.dated_backups(file)
            elif wants_directory:
                raise CommandError(f"Dated backups need a directory, and {file} is not one.")
            with database_errors():
                contents = back_up(file, earlier)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Copied {contents} from {site_database()}")
        self.stdout.write(f"Wrote {file}")
        if keep:
            self._rotate(file, contents, keep)

    def _rotate(self, newest: Path, contents: Contents, keep: int) -> None:
        spared = []
        try:
            rotation.delete_abandoned_drafts(newest.parent)
            for old in rotation.surplus(newest, keep):
                if rotation.supersedes(contents, old):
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
