"""A small neural network, run in whole numbers so that every machine gets the same answer.

Each input adds a row of weights to the hidden units. The answer is the sum of the units that end
above zero, the first half counting for and the second half against. A row is packed into one long
int, a unit to a lane, so that Python adds it in one step and needs no numerical library.
"""

from collections.abc import Sequence
from itertools import accumulate, islice
from operator import getitem

from .features import CAPS, TILE_INPUTS, Features

UNITS = 48
STEPS_A_POINT = 32  # the weights' unit
# One row that always counts, one for each step of each count, and one for each tile input.
ROWS = 1 + sum(CAPS) + TILE_INPUTS

_LANE = 24  # bits
_FULL_LANE = (1 << _LANE) - 1
_HALF = _LANE * UNITS // 2
_FIRST_HALF = (1 << _HALF) - 1
_HIGHEST_COUNT = 255


def _packed(row: Sequence[int]) -> int:
    return sum(weight << _LANE * unit for unit, weight in enumerate(row))


# Every lane starts with only its top bit set, which so stays set unless the unit goes below zero.
_TOP_BITS = _packed([1 << _LANE - 1] * UNITS)


class Network:
    def __init__(self, weights: Sequence[Sequence[int]]) -> None:
        if len(weights) != ROWS or any(len(row) != UNITS for row in weights):
            raise ValueError("the weights were trained for other inputs or units")
        rows = map(_packed, weights)
        self._start = _TOP_BITS + next(rows)
        self._by_count = []
        for cap in CAPS:
            sums = list(accumulate(islice(rows, cap), initial=0))
            self._by_count.append(sums + sums[-1:] * (_HIGHEST_COUNT - cap))
        self._by_tile = list(rows)

    def value(self, features: Features) -> float:
        """The points that the seat will gain on the other in the rest of the round."""
        counts, tiles = features
        units = sum(map(getitem, self._by_count, counts), self._start)
        for tile in tiles:
            units += self._by_tile[tile]
        positive = units & _TOP_BITS
        units &= positive - (positive >> _LANE - 1)
        # As with casting out nines, the remainder is the sum of the lanes.
        steps: int = (units & _FIRST_HALF) % _FULL_LANE - (units >> _HALF) % _FULL_LANE
        return steps / STEPS_A_POINT
