"""The day's deal: shuffled at random, until it is one that is worth playing."""

from datetime import date
from itertools import count

from games.engine import Deal
from games.people.searches import Searches
from games.tables import setup

from .models import Day
from .trials import is_good


def deal_of(day: date, searches: Searches) -> Deal:
    """Simultaneous first visitors each shuffle, but the primary key keeps only one deal."""
    stored = Day.objects.filter(date=day).first()
    if stored is None:
        shuffles = (setup.fresh_deal(2) for _ in count())
        deal = next(each for each in shuffles if searches.run(is_good, each, day))
        stored, _ = Day.objects.get_or_create(date=day, defaults={"deal": str(deal)})
    return stored.parsed_deal()
