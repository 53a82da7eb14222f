"""A day's round begins and closes by Danish time, wherever the player is."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone

from games.words.terms import weekday

DENMARK = ZoneInfo("Europe/Copenhagen")
ONE_DAY = timedelta(days=1)
_GRACE = timedelta(hours=2)


def day_of(moment: datetime) -> date:
    return moment.astimezone(DENMARK).date()


def today() -> date:
    return day_of(timezone.now())


def ends(day: date) -> datetime:
    # It is in UTC, because Python adds and subtracts in one zone by the wall clock.
    return datetime.combine(day + ONE_DAY, time(), DENMARK).astimezone(UTC)


def closes(day: date) -> datetime:
    """Return 02:00 the next night: the first if clocks repeat it, and 03:00 if they skip it."""
    return ends(day) + _GRACE


def closing_hour(day: date) -> int:
    return closes(day).astimezone(DENMARK).hour


def closing_time(day: date) -> str:
    return f"kl. {closing_hour(day)} dansk tid"


def closing_night(day: date) -> str:
    """Name the closing night by weekday, since "i nat" misleads a reader after midnight."""
    return f"natten til {weekday(day + ONE_DAY)} {closing_time(day)}"


def week_of(day: date) -> list[date]:
    """List the days of this day's week, from Monday to Sunday."""
    return [day + ONE_DAY * (index - day.weekday()) for index in range(7)]


def is_closed(day: date) -> bool:
    return timezone.now() > closes(day)


def in_time(day: date, started: datetime, ended: datetime) -> bool:
    return day_of(started) == day and ended <= closes(day)


def keeps_streak(day: date, started: datetime, ended: datetime) -> bool:
    """Return whether a round was in time for its own day or for the next."""
    return day_of(started) <= day + ONE_DAY and ended <= closes(day + ONE_DAY)


def first_day() -> date:
    return settings.DAILY_START


def exists(day: date) -> bool:
    return first_day() <= day <= today()


def days_so_far() -> list[date]:
    return [first_day() + ONE_DAY * count for count in range(number(today()))]


def number(day: date) -> int:
    return (day - first_day()).days + 1
