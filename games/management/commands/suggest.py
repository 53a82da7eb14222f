from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.bots import LEVELS, choose_move
from games.engine.records import RecordError
from games.management.arguments import FILE_HELP, matches_in


class Command(BaseCommand):
    help = "Print a level's next move in each unfinished record, one a line."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)
        parser.add_argument("--level", choices=LEVELS, default="mellem")
        parser.add_argument("--seed", type=int, default=0)

    def handle(self, *args: Any, file: str, level: str, seed: int, **options: Any) -> None:
        refused = 0
        for number, match in enumerate(matches_in(file, self.stderr.write), 1):
            if isinstance(match, RecordError):
                refused += 1
                where = f"round {match.round_number}, move {match.move_number}"
                self.stderr.write(f"Record {number}, {where}: {match}")
            elif match.in_round:
                self.stdout.write(str(choose_move(LEVELS[level].choose, match.rounds[-1], seed)))
            elif not match.is_over:
                self.stderr.write(f"Record {number}: no move is due until a new round is dealt")
        if refused:
            raise CommandError(f"Records refused: {refused}.")
