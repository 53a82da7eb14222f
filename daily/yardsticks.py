"""What the computer makes of a day's deal. Each is searched for once, with no lock held."""

from datetime import date
from typing import NamedTuple

from games.bots import choose_move, ekspert, mellem
from games.bots.best_line import best_known
from games.engine import Round, parse_move
from games.tables.computers import searched
from games.tables.limits import WHOLE_ROUND
from games.tables.searching import search
from games.words.viewer import Viewer

from .attempts import deal_of
from .models import Day

ONLOOKER = Viewer(None, ("Computeren", "Ida"))


class EkspertResult(NamedTuple):
    score: int
    ida: int
    margin: int


def ekspert_result(day: date) -> EkspertResult:
    """From the player's seat, seeing no more than the player did."""
    played = _stored(day, "ekspert_moves")
    if played is None:
        played = Round(deal_of(day), target=None)
        strategies = searched(ekspert.choose), mellem.choose
        while not played.end:
            played.play(choose_move(strategies[played.turn], played, day))
        _store(day, "ekspert_moves", played)
    score, ida = played.scores
    return EkspertResult(score, ida, score - ida)


def stored_best_line(day: date) -> Round | None:
    return _stored(day, "best_moves")


def find_best_line(day: date) -> None:
    _store(day, "best_moves", search(best_known, deal_of(day), cost=WHOLE_ROUND))


def _stored(day: date, field: str) -> Round | None:
    row = Day.objects.filter(date=day).exclude(**{field: ""}).first()
    if row is None:
        return None
    return Round(row.parsed_deal(), map(parse_move, getattr(row, field).split()), target=None)


def _store(day: date, field: str, played: Round) -> None:
    Day.objects.filter(date=day, **{field: ""}).update(**{field: played.spelled()})
