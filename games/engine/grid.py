"""The tiles lie on a triangular grid.

Cells and lattice points are both `(x, y)` packed into one int, so a step is an addition. The
row length is odd, which makes a cell's int even exactly when it points up.
"""

from functools import cache

Cell = int
Point = int

REACH = 100  # 56 tiles in a line end well short of this
_ROW = 257

ORIGIN: Cell = 0


def cell_at(x: int, y: int) -> Cell:
    return y * _ROW + x


def coordinates(cell: Cell | Point) -> tuple[int, int]:
    y, x = divmod(cell + _ROW // 2, _ROW)
    return x - _ROW // 2, y


def points_up(cell: Cell) -> bool:
    return not cell & 1


@cache
def corners(cell: Cell) -> tuple[Point, Point, Point]:
    """Return the corners clockwise, from the top if the cell points up, or else from the left."""
    if points_up(cell):
        return cell, cell + _ROW + 1, cell + _ROW - 1
    return cell - 1, cell + 1, cell + _ROW


@cache
def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell]:
    """Return the cell across the edge opposite each corner."""
    if points_up(cell):
        return cell + _ROW, cell - 1, cell + 1
    return cell + 1, cell - 1, cell - _ROW


@cache
def far_corners(cell: Cell) -> tuple[Point, Point, Point]:
    """Return, for each neighbour, the corner that it does not share with this cell."""
    a, b, c = corners(cell)
    return b + c - a, a + c - b, a + b - c


@cache
def cells_around(point: Point) -> tuple[Cell, ...]:
    """Return the six cells that meet at a point, clockwise."""
    above = point - _ROW
    return (above - 1, above, above + 1, point + 1, point, point - 1)


@cache
def corner_neighbours(point: Point, cell: Cell) -> tuple[Cell, ...]:
    """Return the three cells that touch a cell at this corner only."""
    return tuple(c for c in cells_around(point) if c != cell and c not in neighbours(cell))


@cache
def rings(cell: Cell) -> tuple[frozenset[Cell], ...]:
    """Return, for each corner, the five cells with which this one makes a hexagon."""
    return tuple(frozenset(cells_around(point)) - {cell} for point in corners(cell))


@cache
def centrality(cell: Cell) -> tuple[int, int, int]:
    """Return a key that sorts cells by distance from the opening tile, then by y, then by x."""
    x, y = coordinates(cell)
    return x * x + 3 * y * y, y, x
