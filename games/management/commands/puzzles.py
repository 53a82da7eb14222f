import json
from typing import Any

from django.core.management import BaseCommand

from games.study.puzzles import shipped_puzzles


class Command(BaseCommand):
    help = "Print every puzzle as a record that stops at its position, with the right moves."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        for puzzle in shipped_puzzles().values():
            self.stdout.write(json.dumps(puzzle.record()))
