"""Working a day out, off the request: its medals as it opens, and its best line once it closes."""

from collections.abc import Iterator
from datetime import date

from games.bots.best_line import best_known
from games.engine import End
from games.people.searches import Searches

from . import clock, medals
from .deals import deal_of
from .models import Day


def unprepared_days() -> list[date]:
    """The open ones. Whoever gets there first would otherwise wait for the computers."""
    days = clock.open_days()
    measured = Day.objects.filter(date__in=days, margins__isnull=False)
    return sorted(set(days) - set(measured.values_list("date", flat=True)), reverse=True)


def prepare(day: date, searches: Searches) -> None:
    deal_of(day, searches)
    medals.measure(day, searches)


def unworked_days() -> Iterator[date]:
    """The closed ones, the newest first."""
    done = {*Day.objects.filter(best_bonuses__isnull=False).values_list("date", flat=True)}
    days = reversed(clock.days_so_far())
    return (day for day in days if day not in done and clock.is_closed(day))


def work_out(day: date, searches: Searches) -> None:
    prepare(day, searches)
    stored = Day.objects.get(date=day)
    if stored.best_moves:
        line = stored.replayed(stored.best_moves)
    else:
        line = searches.run(best_known, stored.parsed_deal())
    Day.objects.filter(date=day, best_bonuses__isnull=True).update(
        best_moves=line.spelled(),
        best_bonuses=sum(event.bonus.hexagons + event.bonus.bridge for event in line.events),
        best_is_blocked=line.end is End.BLOCKED,
    )
