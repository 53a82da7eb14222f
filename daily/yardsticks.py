"""What the computers make of a day's deal. Each is worked out once, with no lock held."""

from datetime import date
from typing import NamedTuple

from games.bots import LEVELS
from games.bots.best_line import best_known
from games.engine import Round, parse_move
from games.people.limits import WHOLE_ROUND
from games.people.searches import Searches
from games.tables.computers import strategy_of
from games.words.viewer import Viewer

from .deals import deal_of, played_by
from .models import Day

ONLOOKER = Viewer(None, ("Computeren", "Ida"))
MEASURED = ("let", "svaer", "ekspert")


class Yardstick(NamedTuple):
    margin: int  # over Ida
    level: str  # its label


def yardsticks(day: date) -> list[Yardstick]:
    """From the player's seat, seeing no more than the player did. The lowest margin first."""
    row = Day.objects.get(date=day)
    if not row.margins:
        measure(day, Searches())
        row.refresh_from_db()
    assert row.margins
    measured = (Yardstick(row.margins[level], LEVELS[level].label) for level in MEASURED)
    return sorted(measured, key=lambda each: each.margin)


def measure(day: date, searches: Searches) -> None:
    unmeasured = Day.objects.filter(date=day, margins__isnull=True)
    if row := unmeasured.first():
        unmeasured.update(margins={level: _margin(row, level, searches) for level in MEASURED})


def _margin(row: Day, level: str, searches: Searches) -> int:
    if level == "ekspert" and row.ekspert_moves:  # players have been told this result
        played = _replayed(row, row.ekspert_moves)
    else:
        played = played_by(strategy_of(level, searches), row.parsed_deal(), row.date)
    return played.scores[0] - played.scores[1]


def stored_best_line(day: date) -> Round | None:
    row = Day.objects.filter(date=day).exclude(best_moves="").first()
    return _replayed(row, row.best_moves) if row else None


def find_best_line(day: date, searches: Searches) -> None:
    line = searches.run(best_known, deal_of(day), cost=WHOLE_ROUND)
    Day.objects.filter(date=day, best_moves="").update(best_moves=line.spelled())


def _replayed(row: Day, moves: str) -> Round:
    return Round(row.parsed_deal(), map(parse_move, moves.split()), target=None)
