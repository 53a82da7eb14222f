"""A month of days, with one player's result for each."""

from calendar import MONDAY, Calendar
from datetime import date
from typing import NamedTuple

from games.models import Player

from . import attempts, clock
from .results import Showing


class Square(NamedTuple):
    date: date
    exists: bool
    attempt: Showing | None


def has_days(month: date) -> bool:
    """Months are named by their first day."""
    return clock.first_day().replace(day=1) <= month <= clock.today()


def neighbours(month: date) -> tuple[date | None, date | None]:
    before = (month - clock.ONE_DAY).replace(day=1)
    after = (month + 31 * clock.ONE_DAY).replace(day=1)
    return before if has_days(before) else None, after if has_days(after) else None


def weeks(month: date, player: Player | None) -> list[list[Square | None]]:
    grid = Calendar(MONDAY).monthdatescalendar(month.year, month.month)
    outcomes = {}
    if player:
        played = attempts.first_goes(player).filter(day__range=(month, grid[-1][-1]))
        outcomes = {attempt.day: Showing.of(attempt) for attempt in played}
    return [
        [
            Square(day, clock.exists(day), outcomes.get(day)) if day.month == month.month else None
            for day in week
        ]
        for week in grid
    ]
