"""Ekspert: searches, and plays for the match."""

from games.engine import Placement, SeatView

from .search import best_placement


def choose(view: SeatView, seed: str) -> Placement:
    return best_placement(view, view.placements(), seed)


def advise(view: SeatView, seed: str) -> Placement:
    """The move to show a person.

    Ekspert may save a hexagon for later, since nobody else holds its tile. A person who is told
    to may well forget it, so here only another bonus goes before a hexagon.
    """
    candidates = view.placements()
    if any(bonus.hexagons and bonus.points for bonus in map(view.bonus, candidates)):
        candidates = [each for each in candidates if view.bonus(each).points]
    return best_placement(view, candidates, seed)
