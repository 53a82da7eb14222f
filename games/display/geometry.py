"""Where things are drawn. All in whole units, which no locale can misprint."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from games.engine.grid import ORIGIN, Cell, Point, coordinates, points_up

TILE_WIDTH = 100
ROW_HEIGHT = 87


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def padded(self, across: int, down: int) -> "Box":
        x, y, width, height = self
        return Box(x - across, y - down, width + 2 * across, height + 2 * down)

    def __str__(self) -> str:
        return " ".join(map(str, self))


def position(point: Point) -> tuple[int, int]:
    x, y = coordinates(point)
    return x * TILE_WIDTH // 2, y * ROW_HEIGHT


@cache
def cell_box(cell: Cell) -> Box:
    x, y = position(cell)
    return Box(x - TILE_WIDTH // 2, y, TILE_WIDTH, ROW_HEIGHT)


@cache
def centre(cell: Cell) -> tuple[int, int]:
    x, y = position(cell)
    return x, y + ROW_HEIGHT * (2 if points_up(cell) else 1) // 3


def bounds(cells: Iterable[Cell]) -> Box:
    """The smallest box round some cells; round the opening cell if there are none."""
    xs, ys, _, _ = zip(*(list(map(cell_box, cells)) or [cell_box(ORIGIN)]), strict=True)
    x, y = min(xs), min(ys)
    return Box(x, y, max(xs) - x + TILE_WIDTH, max(ys) - y + ROW_HEIGHT)
