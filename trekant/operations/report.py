"""The report tells who plays, by day and by week, from the stored games and pads.

A game keeps only the times of its first and its latest move. So someone has played on a day when
a game or pad of theirs began then, or was last played then.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import F, Min, Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from daily import clock
from daily.families.standings import ONE_WEEK, monday_of
from daily.models import Attempt
from games.models import Game, Membership, Seat
from games.models.game import NOT_BEGUN
from games.pad.models import Pad
from trekant.models import Night
from trekant.operations.backups import rotation
from trekant.operations.backups.rotation import local_time

# Each key of the JSON has a heading of two lines. `{}` stands for "day" or "week".
COLUMNS = {
    "players": ("", "players"),
    "new_players": ("", "new"),
    "returning_players": ("re-", "turning"),
    "back_next_{}": ("back", "next {}"),
    "new_back_next_{}": ("new", "back"),
    "daily_begun": ("daily", "begun"),
    "daily_finished": ("daily", "done"),
    "matches": ("", "matches"),
    "active_families": ("", "families"),
    "pads": ("", "pads"),
}
LEGEND = """\
Days follow Danish time, and weeks begin on Monday. "Returning" had played
before. "Back" played in the next day or week too, and "new back" are those of
them who were new. A game shows only its first and its latest day, so past
figures can fall as a long match goes on."""
STALE = timedelta(hours=26)
# A chart has a title, the keys of a whole bar and of its lower part, and that part's name.
CHARTS = [
    ("Players", "players", "new_players", "new"),
    ("Players", "players", "back_next_{}", "back the next {}"),
    ("Daily rounds begun", "daily_begun", "daily_finished", "finished"),
]
WIDTH, HEIGHT = 420, 100  # A chart's bars fill this many SVG units.

Row = dict[str, Any]


def count(days: int, weeks: int) -> dict[str, Any]:
    """Return the figures for the latest days and weeks, oldest first, as `--json` prints them."""
    today = clock.today()
    dates = [today - clock.ONE_DAY * back for back in reversed(range(days))]
    mondays = [monday_of(today) - ONE_WEEK * back for back in reversed(range(weeks))]
    activity = _Activity(since=min(dates[0], mondays[0]))
    return {
        "days": [activity.figures(day, "day") for day in dates],
        "weeks": [activity.figures(monday, "week") for monday in mondays],
        "backup": _backup(),
    }


def _headings(period: str) -> list[tuple[str, str]]:
    return [(top, bottom.format(period)) for top, bottom in COLUMNS.values()]


class _Activity:
    """This loads all play since a given day, and counts it for any day or week."""

    def __init__(self, since: date) -> None:
        self.start = clock.ends(since - clock.ONE_DAY)
        self.players: dict[date, set[int]] = defaultdict(set)
        self.first_day: dict[int, date] = {}
        for rows, player, moment in _signs_of_play():
            for who, when in self._recent(rows, moment).values_list(player, moment):
                self.players[clock.day_of(when)].add(who)
            for who, when in rows.order_by().values_list(player).annotate(Min(moment)):
                self.first_day[who] = min(clock.day_of(when), self.first_day.get(who, date.max))

        first_goes, begun = Attempt.objects.filter(practice=False), "seat__game__started_at"
        finished = first_goes.filter(seat__game__status=Game.Status.FINISHED)
        matches = Game.objects.matches().exclude(status__in=NOT_BEGUN)
        self.counts = {
            "daily_begun": self._by_day(first_goes, begun),
            "daily_finished": self._by_day(finished, begun),
            "matches": self._by_day(matches, "started_at"),
            "pads": self._by_day(Pad.objects.all(), "started_at"),
        }
        self.memberships: dict[int, list[tuple[int, date]]] = defaultdict(list)
        for who, family, joined in Membership.objects.values_list("player", "family", "since"):
            self.memberships[who].append((family, joined))

    def figures(self, first: date, period: str) -> dict[str, Any]:
        length = ONE_WEEK if period == "week" else clock.ONE_DAY
        days = [first + clock.ONE_DAY * n for n in range(length.days)]
        players, following = self._on(days), self._on(day + length for day in days)
        new = {who for who in players if self.first_day.get(who, first) >= first}
        is_over = first + length <= clock.today()
        families = {
            family
            for day in days
            for who in self.players[day]
            for family, joined in self.memberships.get(who, ())
            if joined <= day
        }
        found = {name: sum(counts[day] for day in days) for name, counts in self.counts.items()}
        found |= {
            "players": len(players),
            "new_players": len(new),
            "returning_players": len(players - new),
            "active_families": len(families),
        }
        if is_over:
            found[f"back_next_{period}"] = len(players & following)
            found[f"new_back_next_{period}"] = len(new & following)
        keys = [key.format(period) for key in COLUMNS]
        return {"date": first, **{key: found.get(key) for key in keys}}

    def _on(self, days: Iterable[date]) -> set[int]:
        return set().union(*(self.players[day] for day in days))

    def _recent(self, rows: QuerySet[Any], moment: str) -> QuerySet[Any]:
        return rows.filter(**{f"{moment}__gte": self.start}).order_by()

    def _by_day(self, rows: QuerySet[Any], moment: str) -> Counter[date]:
        return Counter(map(clock.day_of, self._recent(rows, moment).values_list(moment, flat=True)))


def _signs_of_play() -> list[tuple[QuerySet[Any], str, str]]:
    """Return rows that show play, each with its fields for the player and for the time."""
    seats = Seat.objects.filter(player__isnull=False).exclude(game__status__in=NOT_BEGUN)
    seats = seats.exclude(lingers=True, game__round_number=1)  # These have not accepted a rematch.
    # The latest move at a table by link was not made by the one whose turn it is, or was.
    has_turn = Q(game__turn=F("index")) | Q(game__status=Game.Status.ABANDONED)
    waiting = Q(game__mode=Game.Mode.LINK) & has_turn
    return [
        (seats.filter(since_round=0), "player", "game__started_at"),
        (seats.exclude(waiting), "player", "game__moved_at"),
        (Pad.objects.all(), "owner", "started_at"),
        (Pad.objects.all(), "owner", "written_at"),
    ]


def _backup() -> dict[str, Any]:
    """Find the last good backup, which may be another server's, or one made by hand."""
    night, newest = Night.latest(), rotation.newest(settings.BACKUP_DIR)
    made: list[tuple[datetime, str]] = []
    if night.backed_up_at:
        made.append((night.backed_up_at, night.backup))
    if newest:
        made.append((rotation.time_of(newest.file), str(newest.file)))
    last_good, file = max(made, default=(None, None))
    return {
        "last_good": last_good,
        "file": file,
        "failed_at": night.failed_at,
        "failure": night.failure or None,
    }


def as_text(figures: dict[str, Any]) -> str:
    tables = ["\n".join(_lines(figures[f"{each}s"], each)) for each in ("day", "week")]
    return "\n\n".join([*tables, LEGEND, "\n".join(_backup_lines(figures["backup"]))])


def _cells(row: Row) -> list[str]:
    return ["-" if value is None else str(value) for value in row.values()]


def _lines(rows: list[Row], period: str) -> Iterator[str]:
    headings = zip(("", period), *_headings(period), strict=True)
    table = [*headings, *map(_cells, rows)]
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    for label, *cells in table:
        yield " ".join([label.ljust(first), *map(str.rjust, cells, widths)]).rstrip()


def _backup_lines(backup: Row) -> list[str]:
    """The first line tells of the last good backup, and any more of what is wrong."""
    if not (made := backup["last_good"]):
        lines = ["Last good backup: none.", "`trekant serve` makes one every night."]
    else:
        lines = [f"Last good backup: {local_time(made)}, {backup['file']}"]
        if not os.path.exists(backup["file"]):  # noqa: PTH110 - Path.exists may raise.
            lines.append("That file is not on this machine.")
        if timezone.now() - made > STALE:
            lines.append("That is more than a day ago.")
    if backup["failure"]:
        lines.append(f"FAILED at {local_time(backup['failed_at'])}: {backup['failure']}")
    return lines


def as_html(figures: dict[str, Any]) -> str:
    sections = [_section(figures[f"{period}s"], period) for period in ("day", "week")]
    context = {
        "made": local_time(timezone.now()),
        "sections": sections,
        "legend": LEGEND,
        "backup": _backup_lines(figures["backup"]),
    }
    return render_to_string("operations/report.html", context)


def _section(rows: list[Row], period: str) -> dict[str, Any]:
    return {
        "period": period,
        "headings": [" ".join(each).replace("- ", "") for each in _headings(period)],
        "rows": map(_cells, reversed(rows)),
        "charts": [
            {"title": title, "part": name.format(period), **_bars(rows, whole, part.format(period))}
            for title, whole, part, name in CHARTS
        ],
    }


def _bars(rows: list[Row], whole: str, part: str) -> dict[str, Any]:
    """Lay out one bar a row, whose lower part has another colour."""
    most, step = max(1, *(row[whole] for row in rows)), WIDTH / len(rows)
    lower_parts = [0 if row[part] is None else row[part] for row in rows]
    bars = [
        {
            "x": index * step,
            "date": row["date"].isoformat(),
            "whole": row[whole],
            "part": lower,
            "height": HEIGHT * row[whole] / most,
            "part_height": HEIGHT * lower / most,
        }
        for index, (row, lower) in enumerate(zip(rows, lower_parts, strict=True))
    ]
    return {"bars": bars, "width": 0.8 * step, "most": most}
