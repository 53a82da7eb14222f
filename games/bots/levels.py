"""The levels, and the one way to ask any of them for a move."""

from collections.abc import Callable
from typing import NamedTuple

from games.engine import Move, Placement, Round, SeatView

from . import ekspert, let, mellem, svaer

# Asked only when a tile fits. The text seeds whatever randomness it needs.
Strategy = Callable[[SeatView, str], Placement]


class Level(NamedTuple):
    label: str
    choose: Strategy


LEVELS = {
    "let": Level("Let", let.choose),
    "mellem": Level("Mellem", mellem.choose),
    "svaer": Level("Svær", svaer.choose),
    "ekspert": Level("Ekspert", ekspert.choose),
}


def choose_move(strategy: Strategy, current: Round, seed: object) -> Move:
    """The move for the seat in turn. The same seed and position always give the same move."""
    return current.forced_action() or strategy(current.view(), f"{seed}/{len(current.events)}")
