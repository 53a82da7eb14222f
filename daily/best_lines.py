"""How well a day's round can be played by someone who knows every tile."""

from datetime import date

from games.bots.best_line import best_known
from games.engine import Round
from games.people.limits import WHOLE_ROUND
from games.people.searches import Searches
from games.words.viewer import Viewer

from .deals import deal_of
from .models import Day

ONLOOKER = Viewer(None, ("Computeren", "Ida"))


def stored_best_line(day: date) -> Round | None:
    row = Day.objects.filter(date=day).exclude(best_moves="").first()
    return row.replayed(row.best_moves) if row else None


def find_best_line(day: date, searches: Searches) -> None:
    line = searches.run(best_known, deal_of(day, searches), cost=WHOLE_ROUND)
    Day.objects.filter(date=day, best_moves="").update(best_moves=line.spelled())
