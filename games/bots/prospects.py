"""Where a placement's worth lies over the next turns, for putting it into words."""

from itertools import islice
from random import Random
from typing import NamedTuple

from games.engine import Placement, SeatView

from .playout import DEPTH, after, lead, play_on
from .sampling import samples

SAMPLES = 60


class Prospects(NamedTuple):
    """Mean points. "Their" is the average opponent; "tiles" is tile sums less draws and passes."""

    own_bonuses: float
    own_tiles: float
    their_bonuses: float
    their_tiles: float
    finish: float  # the lead that the hands left, or the round's ending, add


def prospects(view: SeatView, placement: Placement) -> Prospects:
    bonuses, tiles, finish = [0] * view.players, [0] * view.players, 0.0
    for guess in islice(samples(view, Random(len(view.events))), SAMPLES):
        position = after(guess, placement)
        scored = list(view.scores)
        scored[view.seat] += view.points(placement)
        for _ in range(DEPTH):
            if position.end:
                break
            before = position.copy()
            play_on(position, 1)
            if position.end:
                break
            [cell] = position.table.tiles.keys() - before.table.tiles.keys()
            bonus = before.table.bonus(cell).points
            bonuses[position.turn - 1] += bonus
            tiles[position.turn - 1] -= bonus
            for seat, score in enumerate(position.scores):
                tiles[seat] += score - scored[seat]
            scored = position.scores[:]
        finish += lead(position, view) - _own_less_theirs(scored, view.seat)

    own_bonuses, own_tiles = bonuses.pop(view.seat), tiles.pop(view.seat)
    sums = own_bonuses, own_tiles, sum(bonuses) / len(bonuses), sum(tiles) / len(tiles), finish
    return Prospects(*(each / SAMPLES for each in sums))


def _own_less_theirs(points: list[int], seat: int) -> float:
    return points[seat] - (sum(points) - points[seat]) / (len(points) - 1)
