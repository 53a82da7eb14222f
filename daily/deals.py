"""Each day's deal is chosen here, and its medals and best line are worked out as chores."""

from collections.abc import Iterator
from datetime import date
from itertools import count

from games.bots.best_line import best_known
from games.engine import Deal, End
from games.people.searches import Searches
from games.tables import setup

from . import clock, medals
from .models import Day
from .playouts import is_good


def deal_of(day: date, searches: Searches) -> Deal:
    """Return the day's deal, shuffled on first use. If two shuffle at once, one deal is kept."""
    stored = Day.objects.filter(date=day).first()
    if stored is None:
        shuffles = (setup.fresh_deal(2) for _ in count())
        deal = next(each for each in shuffles if searches.run(is_good, each, day))
        stored, _ = Day.objects.get_or_create(date=day, defaults={"deal": str(deal)})
    return stored.parsed_deal()


def unprepared_days() -> list[date]:
    """List the open days without medals, so that a chore spares their first player the wait."""
    days = clock.open_days()
    measured = Day.objects.filter(date__in=days, margins__isnull=False)
    return sorted(set(days) - set(measured.values_list("date", flat=True)), reverse=True)


def prepare(day: date, searches: Searches) -> None:
    deal_of(day, searches)
    medals.measure(day, searches)


def days_without_best_line() -> Iterator[date]:
    """Yield the closed days whose best line has not been stored, the newest first."""
    done = {*Day.objects.filter(best_bonuses__isnull=False).values_list("date", flat=True)}
    days = reversed(clock.days_so_far())
    return (day for day in days if day not in done and clock.is_closed(day))


def store_best_line(day: date, searches: Searches) -> None:
    """Find and store the day's best known line, and what the calendar shows of it."""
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
