import json
import os
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.serializers.json import DjangoJSONEncoder
from django.template.loader import render_to_string
from django.utils import timezone

from trekant.operations.backups.rotation import local_time
from trekant.operations.databases import database_errors, require_migrated
from trekant.operations.report import columns, report

MOST = 1000  # days, or weeks
LEGEND = """\
Days follow Danish time, and weeks begin on Monday. "Returning" had played
before. "Back" played in the next day or week too, and "new back" are those of
them who were new. A game shows only its first and its latest day, so past
figures can fall as a long match goes on."""
STALE = timedelta(hours=26)
CHARTS = [
    ("Players", "players", "new_players", "new"),
    ("Players", "players", "back_next_{}", "back the next {}"),
    ("Daily rounds begun", "daily_begun", "daily_finished", "finished"),
]
WIDTH, HEIGHT = 420, 100  # of a chart's bars, in its own units

Row = dict[str, Any]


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
            figures = report(days, weeks)
        if html:
            _write_page(html, figures)
        if options["json"]:
            self.stdout.write(json.dumps(figures, cls=DjangoJSONEncoder, indent=1))
        elif html:
            self.stdout.write(f"Wrote {html}")
        else:
            tables = ["\n".join(_lines(figures[f"{each}s"], each)) for each in ("day", "week")]
            self.stdout.write("\n\n".join([*tables, LEGEND, "\n".join(_backup(figures["backup"]))]))


def _cells(row: Row) -> list[str]:
    return ["-" if value is None else str(value) for value in row.values()]


def _lines(rows: list[Row], period: str) -> Iterator[str]:
    headings = zip(("", period), *(each.heading for each in columns(period)), strict=True)
    table = [*headings, *map(_cells, rows)]
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    for label, *cells in table:
        yield " ".join([label.ljust(first), *map(str.rjust, cells, widths)]).rstrip()


def _backup(backup: Row) -> list[str]:
    """The first line tells of the last good backup, and any more of what is wrong."""
    if not (made := backup["last_good"]):
        lines = ["Last good backup: none.", "`trekant serve` makes one every night."]
    else:
        lines = [f"Last good backup: {local_time(made)}, {backup['file']}"]
        if not os.path.exists(backup["file"]):  # noqa: PTH110 - Path.exists may raise
            lines.append("That file is not on this machine.")
        if timezone.now() - made > STALE:
            lines.append("That is more than a day ago.")
    if backup["failure"]:
        lines.append(f"FAILED at {local_time(backup['failed_at'])}: {backup['failure']}")
    return lines


def _write_page(file: Path, figures: dict[str, Any]) -> None:
    sections = [_section(figures[f"{period}s"], period) for period in ("day", "week")]
    context = {
        "made": local_time(timezone.now()),
        "sections": sections,
        "legend": LEGEND,
        "backup": _backup(figures["backup"]),
    }
    try:
        file.write_text(render_to_string("operations/report.html", context), "utf-8")
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None


def _section(rows: list[Row], period: str) -> dict[str, Any]:
    return {
        "period": period,
        "headings": [" ".join(each.heading).replace("- ", "") for each in columns(period)],
        "rows": map(_cells, reversed(rows)),
        "charts": [
            {"title": title, "part": name.format(period), **_bars(rows, whole, part.format(period))}
            for title, whole, part, name in CHARTS
        ],
    }


def _bars(rows: list[Row], whole: str, part: str) -> dict[str, Any]:
    """Lay out one bar a row, whose lower part has another colour."""
    most, step = max(1, *(row[whole] for row in rows)), WIDTH / len(rows)
    bars = [
        {
            "x": index * step,
            "date": row["date"].isoformat(),
            "whole": row[whole],
            "part": row[part] or 0,
            "height": HEIGHT * row[whole] / most,
            "part_height": HEIGHT * (row[part] or 0) / most,
        }
        for index, row in enumerate(rows)
    ]
    return {"bars": bars, "width": 0.8 * step, "most": most}
