"""Runs of days whose round the player finished in time, and all that the site says of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from games.models import Game, Player
from games.words.terms import counted

from . import clock
from .models import Attempt, DayAsText

TOO_LATE = (
    "Dagen er forbi. Runden bliver mærket »spillet senere« og tæller hverken i sammenligningen "
    "eller i dine dage i træk."
)


class Weekday(NamedTuple):
    date: date
    is_kept: bool
    is_today: bool


@dataclass(frozen=True)
class Streak:
    today: date
    kept: frozenset[date] = frozenset()
    is_pending: bool = False  # last night's round is unfinished, and can still count

    @property
    def yesterday(self) -> date:
        return self.today - clock.ONE_DAY

    def ending(self, day: date) -> int:
        before = day
        while before in self.kept:
            before -= clock.ONE_DAY
        return (day - before).days

    @cached_property
    def current(self) -> int:
        return self.ending(self.today) or self.ending(self.yesterday) or self._at_stake

    @property
    def _at_stake(self) -> int:
        return self.ending(self.yesterday - clock.ONE_DAY) if self.is_pending else 0

    @property
    def longest(self) -> int:
        last_days = (day for day in self.kept if day + clock.ONE_DAY not in self.kept)
        return max(map(self.ending, last_days), default=0)

    @property
    def has_today(self) -> bool:
        return self.today in self.kept

    @property
    def label(self) -> str:
        return in_a_row(self.current)

    def week(self) -> Iterator[Weekday]:
        for day in clock.week_of(self.today):
            yield Weekday(day, day in self.kept, day == self.today)

    def outlook(self) -> str:
        """What the player can do for the streak now."""
        if self.is_pending:
            reach = self._at_stake + 1 + self.has_today
            finish = f"Gør gårsdagens runde færdig senest {clock.closing_time(self.yesterday)}"
            risk = " Ellers bliver rækken brudt." if self._at_stake else ""
            return f"{finish}, så har du spillet {in_a_row(reach)}.{risk}"
        if self.has_today:
            return ""
        if self.current:
            return f"Spil dagens runde færdig, så har du spillet {in_a_row(self.current + 1)}."
        return "Vi tæller, hvor mange dage i træk du spiller dagens runde færdig."


def in_a_row(count: int) -> str:
    return counted(count, "dag", "dage i træk")


def streak_of(player: Player | None) -> Streak:
    today = clock.today()
    if player is None:
        return Streak(today)
    yesterday, in_time = today - clock.ONE_DAY, player.attempts.filter(late=False)
    # Practice counts too: it may have followed a first go that was damaged.
    finished = in_time.filter(seat__margin__isnull=False).values_list(DayAsText("day"), flat=True)
    kept = frozenset(map(date.fromisoformat, finished))
    if yesterday in kept or clock.is_closed(yesterday):
        return Streak(today, kept)
    playing = in_time.filter(day=yesterday, seat__game__status=Game.Status.PLAYING)
    starts = playing.values_list("seat__game__started_at", flat=True)
    return Streak(today, kept, any(clock.day_of(each) == yesterday for each in starts))


def can_count(day: date, playing: Attempt | None) -> bool:
    """Whether that day's round would be in time: the one in progress, or else one begun now."""
    return playing.can_be_in_time if playing else day == clock.today()


def timing_note(day: date, playing: Attempt | None) -> str:
    """What finishing a first go would do, where that may be in doubt."""
    if not can_count(day, playing):
        return TOO_LATE
    if day == clock.today():
        return ""
    latest = clock.closing_time(day)
    return f"Du begyndte før midnat, så runden tæller, hvis du er færdig senest {latest}."


def help_warning(attempt: Attempt) -> str:
    marked = "Bruger du Tip eller Fortryd, bliver dit resultat mærket »med hjælp«"
    if not attempt.can_be_in_time:
        return f"{marked} og giver ingen medalje."
    lost = "Det giver ingen medalje og kommer ikke med i sammenligningen"
    return f"{marked}. {lost}, men det tæller med i dine dage i træk."
