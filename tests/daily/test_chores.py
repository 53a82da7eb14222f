from datetime import date

import pytest

from daily import deals
from daily.models import Day
from daily.playouts import played_by
from games import chores
from games.people.searches import Searches

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db]


def june(*days):
    return [date(2026, 6, day) for day in days]


def test_a_day_is_prepared_while_open_and_worked_out_once_closed_newest_first(clock, settings):
    settings.DAILY_START = date(2026, 6, 7)
    clock("2026-06-10 01:59")
    assert (deals.unprepared_days(), [*deals.days_without_best_line()]) == (june(10, 9), june(8, 7))
    clock("2026-06-10 02:01")
    assert chores.do_one_of_each(Searches(), set())
    assert (deals.unprepared_days(), [*deals.days_without_best_line()]) == ([], june(8, 7))

    yesterday, today = Day.objects.order_by("date")
    assert (len(today.margins), today.best_moves) == (3, "")
    line = yesterday.replayed(yesterday.best_moves)
    assert yesterday.best_bonuses == sum(e.bonus.hexagons + e.bonus.bridge for e in line.events)
    assert yesterday.best_is_blocked == all(line.position.hands)


def test_a_line_that_has_been_shown_is_kept_and_not_searched_again(visitor):
    visitor.start_daily("2026-06-09")
    day, searches = Day.objects.get(), Searches()
    shown = played_by("let", day.parsed_deal(), day.date).spelled()
    Day.objects.update(best_moves=shown)
    deals.store_best_line(day.date, searches)
    assert (Day.objects.get().best_moves, searches.seconds) == (shown, [])
    assert day.date not in deals.days_without_best_line()


def test_a_damaged_day_is_logged_once_and_holds_up_no_other(visitor, settings, caplog):
    settings.DAILY_START = date(2026, 6, 8)
    for day in june(10, 8):
        visitor.start_daily(day)
    Day.objects.create(date=date(2026, 6, 9), deal="garbage")
    tried = set()
    assert [chores.do_one_of_each(Searches(), tried) for _ in range(3)] == [True, True, False]
    assert [*deals.days_without_best_line()] == june(9)
    assert caplog.text.count("The chore store_best_line failed for 2026-06-09") == 1
