from datetime import date, datetime, timedelta

import pytest
from django.utils import timezone

from daily import clock as days


@pytest.mark.parametrize(
    ("moment", "day"),
    [
        ("2026-06-10 21:59:59Z", "2026-06-10"),
        ("2026-06-10 22:00:00Z", "2026-06-11"),
        ("2026-12-31 22:59:59Z", "2026-12-31"),
        ("2026-12-31 23:00:00Z", "2027-01-01"),
    ],
)
def test_the_day_changes_at_danish_midnight_whatever_the_zone(clock, moment, day):
    clock(moment)
    with timezone.override("Pacific/Auckland"):
        assert str(days.today()) == day


@pytest.mark.parametrize(("day", "hours"), [(date(2026, 3, 29), 23), (date(2026, 10, 25), 25)])
def test_the_days_on_which_the_clocks_change(day, hours):
    assert days.ends(day) - days.ends(day - days.ONE_DAY) == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("day", "closing"),
    [
        (date(2026, 6, 10), "2026-06-11 02:00+02:00"),
        (date(2026, 3, 28), "2026-03-29 03:00+02:00"),
        (date(2026, 10, 24), "2026-10-25 02:00+02:00"),
    ],
)
def test_a_day_closes_at_two(day, closing):
    assert days.closes(day) == datetime.fromisoformat(closing)


def test_days_are_numbered_from_the_start():
    assert [days.number(date(2026, 1, 1)), days.number(date(2027, 1, 1))] == [1, 366]
