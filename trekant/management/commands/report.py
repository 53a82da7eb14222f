import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.serializers.json import DjangoJSONEncoder

from trekant.operations import report
from trekant.operations.databases import database_errors, require_migrated

MOST = 1000


class Command(BaseCommand):
    help = "Tell how many play, by day and by week, and when the last good backup was made."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the same as JSON")
        parser.add_argument("--html", type=Path, metavar="FILE", help="write a page with charts")
        parser.add_argument("--days", type=int, default=14, metavar="N", help="default: 14")
        parser.add_argument("--weeks", type=int, default=8, metavar="N", help="default: 8")

    def handle(self, *args: Any, html: Path | None, days: int, weeks: int, **options: Any) -> None:
        if not (1 <= days <= MOST and 1 <= weeks <= MOST):
            raise CommandError(f"--days and --weeks must be from 1 to {MOST}.")
        with database_errors():
            require_migrated()
            figures = report.count(days, weeks)
        if html:
            try:
                html.write_text(report.as_html(figures), "utf-8")
            except OSError as error:
                raise CommandError(f"Cannot write {html}: {error.strerror}.") from None
        if options["json"]:
            self.stdout.write(json.dumps(figures, cls=DjangoJSONEncoder, indent=1))
        elif html:
            self.stdout.write(f"Wrote {html}")
        else:
            self.stdout.write(report.as_text(figures))
