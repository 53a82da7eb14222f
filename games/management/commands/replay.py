import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from games.engine.records import RecordError, outcome
from games.management.arguments import FILE_HELP, matches_in


class Command(BaseCommand):
    help = "Check game records against the rules, and print each one's result as a line of JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        refused = 0
        for match in matches_in(file, self.stderr.write):
            if isinstance(match, RecordError):
                refused += 1
                self.stdout.write(json.dumps(match.as_json()))
            else:
                self.stdout.write(json.dumps(outcome(match)))
        if refused:
            raise CommandError(f"Records refused: {refused}.")
