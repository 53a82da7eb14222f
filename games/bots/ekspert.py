"""Ekspert: searches, and plays for the match."""

from games.engine import Placement, SeatView

from .judging import advisable, judge
from .search import best_placement


def choose(view: SeatView, seed: str) -> Placement:
    return best_placement(view, view.placements(), seed)


def advise(view: SeatView, seed: str) -> Placement:
    """The move to show a person, which is the one that their review will call the best."""
    candidates = advisable(view)
    return judge(view).best if len(candidates) > 1 and view.events else candidates[0]
