"""A streak is a run of days whose round was finished in time. Its sentences are here too."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.utils.formats import date_format

from games.models import Game, Player
from games.words.terms import counted

from . import clock
from .models import Attempt, DayAsText

_TOO_LATE = "Nåede du den ikke? Du kan stadig spille den for hyggens skyld."


@dataclass(frozen=True)
class Streak:
    today: date
    played: frozenset[date] = frozenset()  # the days that were finished in time
    is_pending: bool = False  # last night's round is unfinished, and can still count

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
        return self.ending_on(self.yesterday - clock.ONE_DAY) if self.is_pending else 0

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
        """List the last seven days, each with whether it was played in time."""
        days = [self.today - ago * clock.ONE_DAY for ago in reversed(range(7))]
        return [(day, day in self.played) for day in days]

    def week_label(self) -> str:
        """Describe those days for a screen reader."""
        days = "".join(f" {date_format(day, 'l')}," for day, is_played in self.week() if is_played)
        return f"De seneste syv dage:{days} spillet {self.label}"

    def prompt(self) -> str:
        """Say what the player can do for the streak now, if there is one."""
        if self.is_pending:
            length = self._at_stake + 1 + self.has_today
            finish = f"Gør gårsdagens runde færdig senest {clock.closing_time(self.yesterday)}"
            return f"{finish}, så har du spillet {days_in_a_row(length)}."
        if self.current and not self.has_today:
            return f"Spil i dag, så har du spillet {days_in_a_row(self.current + 1)}."
        return ""


def days_in_a_row(count: int) -> str:
    return counted(count, "dag", "dage i træk")


def streak_of(player: Player | None) -> Streak:
    today = clock.today()
    if player is None:
        return Streak(today)
    yesterday, in_time = today - clock.ONE_DAY, player.attempts.filter(late=False)
    # Practice counts too: it may have followed a first attempt that was damaged.
    finished = in_time.filter(seat__margin__isnull=False).values_list(DayAsText("day"), flat=True)
    played = frozenset(map(date.fromisoformat, finished))
    if yesterday in played or clock.is_closed(yesterday):
        return Streak(today, played)
    playing = in_time.filter(day=yesterday, seat__game__status=Game.Status.PLAYING)
    starts = playing.values_list("seat__game__started_at", flat=True)
    return Streak(today, played, any(clock.day_of(each) == yesterday for each in starts))


def can_count(day: date, playing: Attempt | None) -> bool:
    """Return whether the round in progress, or else one begun now, would be in time for the day."""
    return playing.can_be_in_time if playing else day == clock.today()


def timing_note(day: date, playing: Attempt | None) -> str:
    """Say whether a first attempt would still count, where that may be in doubt."""
    if not can_count(day, playing):
        return _TOO_LATE
    if day == clock.today():
        return ""
    latest = clock.closing_time(day)
    return f"Du begyndte før midnat, så runden tæller, hvis du er færdig senest {latest}."


def help_warning(attempt: Attempt) -> str:
    if not attempt.can_be_in_time:
        return "Med Tip eller Fortryd får du ingen medalje."
    lost = "Med Tip eller Fortryd får du ingen medalje og er ikke med i dagens dyst."
    return f"{lost} Men runden tæller med i dine dage i træk."
