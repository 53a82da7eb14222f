"""Who plays, by day and by week, counted from the games and pads that are stored anyway.

A game keeps only the times of its first and its latest move. So someone has played on a day when
a game or pad of theirs began then, or was last played then.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import F, Min, Q, QuerySet

from daily import clock
from daily.families.standings import ONE_WEEK, monday_of
from daily.models import Attempt
from games.models import Game, Membership, Seat
from games.models.game import NOT_BEGUN
from games.pad.models import Pad
from trekant.models import Night
from trekant.operations.backups import rotation


class Column(NamedTuple):
    key: str  # in the JSON, where `{}` is "day" or "week"
    heading: tuple[str, str]


COLUMNS = [
    Column("players", ("", "players")),
    Column("new_players", ("", "new")),
    Column("returning_players", ("re-", "turning")),
    Column("back_next_{}", ("back", "next {}")),
    Column("new_back_next_{}", ("new", "back")),
    Column("daily_begun", ("daily", "begun")),
    Column("daily_finished", ("daily", "done")),
    Column("matches", ("", "matches")),
    Column("active_families", ("", "families")),
    Column("pads", ("", "pads")),
]


def report(days: int, weeks: int) -> dict[str, Any]:
    """Give the figures for the latest days and weeks, the oldest first, as `--json` prints them."""
    today = clock.today()
    dates = [today - clock.ONE_DAY * back for back in reversed(range(days))]
    mondays = [monday_of(today) - ONE_WEEK * back for back in reversed(range(weeks))]
    play = _Play(since=min(dates[0], mondays[0]))
    return {
        "days": [play.figures(day, "day") for day in dates],
        "weeks": [play.figures(monday, "week") for monday in mondays],
        "backup": _backup(),
    }


def columns(period: str) -> list[Column]:
    return [
        Column(key.format(period), (top, bottom.format(period))) for key, (top, bottom) in COLUMNS
    ]


class _Play:
    """All play since one day."""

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
        self.places: dict[int, list[tuple[int, date]]] = defaultdict(list)
        for who, family, joined in Membership.objects.values_list("player", "family", "since"):
            self.places[who].append((family, joined))

    def figures(self, first: date, period: str) -> dict[str, Any]:
        length = ONE_WEEK if period == "week" else clock.ONE_DAY
        days = [first + clock.ONE_DAY * count for count in range(length.days)]
        players, following = self._on(days), self._on(day + length for day in days)
        new = {who for who in players if self.first_day.get(who, first) >= first}
        is_over = first + length <= clock.today()
        families = {
            family
            for day in days
            for who in self.players[day]
            for family, joined in self.places.get(who, ())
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
        return {"date": first, **{key: found.get(key) for key, _ in columns(period)}}

    def _on(self, days: Iterable[date]) -> set[int]:
        return set().union(*(self.players[day] for day in days))

    def _recent(self, rows: QuerySet[Any], moment: str) -> QuerySet[Any]:
        return rows.filter(**{f"{moment}__gte": self.start}).order_by()

    def _by_day(self, rows: QuerySet[Any], moment: str) -> Counter[date]:
        return Counter(map(clock.day_of, self._recent(rows, moment).values_list(moment, flat=True)))


def _signs_of_play() -> list[tuple[QuerySet[Any], str, str]]:
    """Give rows that show play, each with its fields for the player and for the time."""
    seats = Seat.objects.filter(player__isnull=False).exclude(game__status__in=NOT_BEGUN)
    seats = seats.exclude(lingers=True, game__round_number=1)  # a rematch that is not answered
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
    """The night's record may be another server's, and a backup may have been made by hand."""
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
