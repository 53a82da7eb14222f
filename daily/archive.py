"""A month of days, with one player's result for each."""

from calendar import MONDAY, Calendar
from datetime import date
from typing import NamedTuple

from games.models import Game, Player

from . import clock


class Square(NamedTuple):
    date: date
    exists: bool
    attempt: Game | None


def has_days(month: date) -> bool:
    """Months are named by their first day."""
    return clock.first_day().replace(day=1) <= month <= clock.today()


def neighbours(month: date) -> tuple[date | None, date | None]:
    before = (month - clock.ONE_DAY).replace(day=1)
    after = (month + 31 * clock.ONE_DAY).replace(day=1)
    return before if has_days(before) else None, after if has_days(after) else None


def weeks(month: date, player: Player | None) -> list[list[Square | None]]:
    grid = Calendar(MONDAY).monthdatescalendar(month.year, month.month)
    attempts = {}
    if player:
        games = player.games.filter(kind=Game.Kind.DAILY, day__range=(month, grid[-1][-1]))
        attempts = {game.day: game for game in games}
    return [
        [
            Square(day, clock.exists(day), attempts.get(day)) if day.month == month.month else None
            for day in week
        ]
        for week in grid
    ]
