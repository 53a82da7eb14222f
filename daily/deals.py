"""Each day gets its deal, its medals' targets and its best known line here, mostly as a chore."""

import secrets
import threading
from collections.abc import Iterator
from datetime import date

from django.db.models import QuerySet

from games.bots.best_line import best_known
from games.engine import Deal
from games.models.prepared import first, prepared
from games.people.searches import Searches

from . import clock, editor
from .models import Day

# Players who come at once share one short search, in place of waiting for each other's.
_short_search = threading.Lock()


@prepared()
def _stored(day: date) -> QuerySet[Day]:
    return Day.objects.filter(date=day)


def stored_day(day: date) -> Day | None:
    return first(_stored(day))


def deal_of(day: date, searches: Searches) -> Deal:
    return ready(day, searches).parsed_deal()


def ready(day: date, searches: Searches) -> Day:
    """Return the day with its deal and targets. What the chore has not reached is done in haste."""
    if (stored := stored_day(day)) and stored.targets:
        return stored
    with _short_search:
        return _prepare(day, editor.QUICK, searches)


def _prepare(day: date, heats: editor.Heats, searches: Searches) -> Day:
    """Store what the day lacks. If two do so at once, the first one's stays."""
    stored = stored_day(day)
    if stored is None:
        deal = searches.run(editor.choose, secrets.token_hex(16), heats)
        stored, _ = Day.objects.get_or_create(date=day, defaults={"deal": str(deal)})
    if stored.targets is None:
        _, silver, gold = searches.run(editor.targets_for, stored.parsed_deal())
        Day.objects.filter(date=day, gold=None).update(silver=silver, gold=gold)
        stored.refresh_from_db()
    return stored


def days_to_work_out() -> Iterator[date]:
    """Yield the days without a best line: today, tomorrow, and then the others, newest first."""
    done = set(Day.objects.exclude(best_moves="").values_list("date", flat=True))
    today = clock.today()
    days = [today, today + clock.ONE_DAY, *reversed(clock.days_so_far()[:-1])]
    return (day for day in days if day not in done and day >= clock.first_day())


def work_out(day: date, searches: Searches) -> None:
    """Prepare the day, and store its best known line. A day that is past gets the short search."""
    stored = _prepare(day, editor.QUICK if day < clock.today() else editor.THOROUGH, searches)
    line = searches.run(best_known, stored.parsed_deal())
    Day.objects.filter(date=day, best_moves="").update(best_moves=line.spelled())
