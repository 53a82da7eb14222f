"""The triangular grid.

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
    """Clockwise: from the top of a cell that points up, from the left of one that points down."""
    if points_up(cell):
        return cell, cell + _ROW + 1, cell + _ROW - 1
    return cell - 1, cell + 1, cell + _ROW


@cache
def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell]:
    """The cell across the edge opposite each corner."""
    if points_up(cell):
        return cell + _ROW, cell - 1, cell + 1
    return cell + 1, cell - 1, cell - _ROW


@cache
def tips(cell: Cell) -> tuple[Point, Point, Point]:
    """Each neighbour's far corner."""
    a, b, c = corners(cell)
    return b + c - a, a + c - b, a + b - c


@cache
def cells_around(point: Point) -> tuple[Cell, ...]:
    """The six cells that meet at a point, clockwise."""
    above = point - _ROW
    return (above - 1, above, above + 1, point + 1, point, point - 1)


@cache
def across(point: Point, cell: Cell) -> tuple[Cell, ...]:
    """The three cells that touch a cell at this corner only."""
    return tuple(c for c in cells_around(point) if c != cell and c not in neighbours(cell))


@cache
def rings(cell: Cell) -> tuple[frozenset[Cell], ...]:
    """For each corner, the five cells with which this one makes a hexagon."""
    return tuple(frozenset(cells_around(point)) - {cell} for point in corners(cell))


@cache
def centrality(cell: Cell) -> tuple[int, int, int]:
    """A sort key: nearest the opening tile first, then from the top, then from the left."""
    x, y = coordinates(cell)
    return x * x + 3 * y * y, y, x
