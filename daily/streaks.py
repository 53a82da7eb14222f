"""A streak is a run of days whose round was played on its day or the next. Its words are here."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Game, Player
from games.models.prepared import first, prepared, prepared_rows
from games.words.terms import counted, weekday

from . import clock
from .models import Attempt, DayAsText

_BREAK = 3 * clock.ONE_DAY  # After this long without a round, no streak can be mended.


@dataclass(frozen=True)
class Streak:
    today: date
    played: frozenset[date] = frozenset()  # the days that keep it
    began_yesterdays: datetime | None = None  # when that round began, if it is unfinished

    @property
    def yesterday(self) -> date:
        return self.today - clock.ONE_DAY

    def ending_on(self, day: date) -> int:
        """Count the played days in a row that end on this day."""
        before = day
        while before in self.played:
            before -= clock.ONE_DAY
        return (day - before).days

    @cached_property
    def current(self) -> int:
        return self.ending_on(self.today) or self.ending_on(self.yesterday) or self._at_stake

    @property
    def _at_stake(self) -> int:
        """Count the days before yesterday that are lost unless its round is played today."""
        return (
            0 if self.yesterday in self.played else self.ending_on(self.yesterday - clock.ONE_DAY)
        )

    @property
    def longest(self) -> int:
        last_days = (day for day in self.played if day + clock.ONE_DAY not in self.played)
        return max(map(self.ending_on, last_days), default=0)

    @property
    def has_today(self) -> bool:
        return self.today in self.played

    @property
    def label(self) -> str:
        return days_in_a_row(self.current)

    def week(self) -> list[tuple[date, bool]]:
        """List the last seven days, each with whether it was played."""
        days = [self.today - ago * clock.ONE_DAY for ago in reversed(range(7))]
        return [(day, day in self.played) for day in days]

    def week_label(self) -> str:
        """Describe those days for a screen reader."""
        days = "".join(f" {weekday(day)}," for day, is_played in self.week() if is_played)
        return f"De seneste syv dage:{days} spillet {self.label}"

    def mending(self) -> str:
        """Say what yesterday's round would do for the player, if it is worth offering."""
        began = self.began_yesterdays
        if began and clock.in_time(self.yesterday, began, timezone.now()):
            return f"Den tæller, hvis du er færdig senest {clock.closing_time(self.yesterday)}."
        if self._at_stake:
            return f"Så har du {days_in_a_row(self._at_stake + 1 + self.has_today)}."
        return "Du er ikke færdig med den." if began else ""

    def prompt(self) -> str:
        """Say what today's round would do for the streak, if there is one."""
        length = 0 if self.has_today else self.ending_on(self.yesterday)
        return f"Spil i dag, så har du {days_in_a_row(length + 1)}." if length else ""


def days_in_a_row(count: int) -> str:
    return counted(count, "dag", "dage i træk")


@prepared_rows
def _days_kept(player: Player) -> QuerySet[Attempt, Any]:
    # Practice counts too: it may have followed a first attempt that was damaged.
    return Attempt.objects.filter(player=player, keeps_streak=True).values_list(DayAsText("day"))


@prepared()
def _unfinished(player: Player, day: date) -> QuerySet[Game]:
    begun = Game.objects.filter(seats__attempt__player=player, seats__attempt__day=day)
    return begun.filter(status=Game.Status.PLAYING).order_by("pk")


def streak_of(player: Player | None) -> Streak:
    today = clock.today()
    if player is None:
        return Streak(today)
    played = frozenset(date.fromisoformat(day) for (day,) in _days_kept(player))
    yesterday = today - clock.ONE_DAY
    begun = None if yesterday in played else first(_unfinished(player, yesterday))
    return Streak(today, played, begun.started_at if begun else None)


def welcome_back(player: Player | None, streak: Streak) -> str:
    """Greet someone who has played before, and has begun no game of any kind for some days."""
    if not (player and streak.played) or streak.current:
        return ""
    if streak.today - player.last_played < _BREAK:
        return ""
    record = f" Din rekord er {days_in_a_row(streak.longest)}." if streak.longest > 1 else ""
    return f"Godt at se dig igen!{record}"


def timing_note(day: date, playing: Attempt | None) -> str:
    """Say what a first attempt would still count for, where that may be in doubt."""
    if day == clock.today():
        return ""
    now = timezone.now()
    times = day, playing.seat.game.started_at if playing else now, now
    if clock.in_time(*times):
        latest = clock.closing_time(day)
        return f"Du begyndte før midnat, så runden tæller, hvis du er færdig senest {latest}."
    if not clock.keeps_streak(*times):
        return "Du kan stadig spille runden for hyggens skyld."
    if day + clock.ONE_DAY == clock.today():
        return "Spiller du den i dag, tæller den med i dine dage i træk."
    latest = clock.closing_time(day + clock.ONE_DAY)
    return f"Er du færdig senest {latest}, tæller runden med i dine dage i træk."


def help_warning(attempt: Attempt) -> str:
    if not attempt.can_be_in_time:
        return "Med Tip eller Fortryd får du ingen medalje."
    lost = "Med Tip eller Fortryd får du ingen medalje og er ikke med i dagens dyst."
    return f"{lost} Men runden tæller med i dine dage i træk."
