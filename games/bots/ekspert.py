"""Ekspert: searches, and plays for the match."""

from games.engine import Placement, SeatView

from .evaluation import CURRENT
from .search import best_placement


def choose(view: SeatView, seed: str) -> Placement:
    return best_placement(view, view.placements(), seed)


def advise(view: SeatView, seed: str) -> Placement:
    """The move to show a person. Found by play-outs, or a review might fault it."""
    return best_placement(view, advisable(view), seed, CURRENT._replace(network=None))


def advisable(view: SeatView) -> list[Placement]:
    """For a person, only another bonus goes before a hexagon or a bridge.

    Ekspert may save one for later, since nobody else holds its tile. A person may well forget it.
    """
    placements = view.placements()
    return [each for each in placements if view.bonus(each).points] or placements
