from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.study.mining import mine
from games.study.puzzles import Kind, read_puzzles


class Command(BaseCommand):
    help = "Find new puzzles in self-play, and add them to a file. Those in it keep their ids."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=[kind.value for kind in Kind])
        parser.add_argument("file", type=Path, help="made if it does not exist")
        parser.add_argument("--each", type=int, default=10, help="puzzles of each difficulty")
        parser.add_argument("--seed", type=int, default=1)

    def handle(
        self, *args: Any, kind: str, file: Path, each: int, seed: int, **options: Any
    ) -> None:
        if each < 1:
            raise CommandError("--each must be at least 1")
        try:
            known = read_puzzles(file) if file.exists() else []
            output = file.open("a", encoding="utf-8", buffering=1)
        except OSError as error:
            raise CommandError(f"cannot use {file}: {error.strerror}") from error
        except (ValueError, TypeError) as error:
            raise CommandError(f"{file} is not a file of puzzles") from error
        with output:
            for puzzle in mine(Kind(kind), each, seed, known):
                output.write(puzzle.as_line())
                self.stdout.write(f"{puzzle.id} {puzzle.kind} {puzzle.difficulty.name.lower()}")
