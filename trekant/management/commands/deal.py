import json
import secrets
from typing import Any

from django.core.management import BaseCommand, CommandParser

from daily import editor
from games.engine.records import build_record


class Command(BaseCommand):
    help = "Choose a deal as for a daily round, and print it as a record with its medals' margins."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--seed", help="the same seed gives the same deal (default: a new one)")

    def handle(self, *args: Any, seed: str | None, **options: Any) -> None:
        deal = editor.choose(secrets.token_hex(16) if seed is None else seed, editor.THOROUGH)
        medals = editor.targets_for(deal)._asdict()
        self.stdout.write(json.dumps(build_record([(deal, [])], None, medals=medals)))
