"""A move is a placement, a draw or a pass, and is written as text such as 552@1,0."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Final, NamedTuple

from .errors import IllegalMove, MalformedMove, quoted
from .grid import REACH, Cell, cell_at, coordinates
from .scoring import NO_BONUS, Bonus
from .tiles import Numbers, Tile, tile_with


class Placement(NamedTuple):
    numbers: Numbers  # in the cell's corner order
    cell: Cell

    @property
    def tile(self) -> Tile:
        return tile_with(self.numbers)

    def __str__(self) -> str:
        return _spelled(*self)


@lru_cache(maxsize=16384)
def _spelled(numbers: Numbers, cell: Cell) -> str:
    a, b, c = numbers
    x, y = coordinates(cell)
    return f"{a}{b}{c}@{x},{y}"


class Action(StrEnum):
    DRAW = "draw"
    PASS = "pass"


DRAW: Final = Action.DRAW
PASS: Final = Action.PASS
Move = Placement | Action


class Event(NamedTuple):
    """An event is a move as everyone at the table saw it, so a draw does not name its tile."""

    seat: int
    move: Move
    points: int
    bonus: Bonus = NO_BONUS


_PLACEMENT = re.compile(r"([0-5])([0-5])([0-5])@(-?[0-9]{1,18}),(-?[0-9]{1,18})")


@lru_cache(maxsize=16384)
def parse_move(text: str) -> Move:
    """Read a move from the text that `str(move)` gives."""
    if text in (DRAW, PASS):
        return Action(text)
    found = _PLACEMENT.fullmatch(text)
    if not found:
        raise MalformedMove(
            f"{quoted(text)} is not a move: expected draw, pass or a placement like 552@1,0"
        )
    a, b, c, x, y = map(int, found.groups())
    if max(abs(x), abs(y)) > REACH:
        raise IllegalMove(f"{text} is beyond the reach of any tile")
    return Placement((a, b, c), cell_at(x, y))
