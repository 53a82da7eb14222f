"""What the table shows besides tiles: whose a move was, and where a bonus was won.

Each lies on a corner or an edge, where the tiles have no numerals.
"""

from collections.abc import Collection

from games.engine import Event
from games.engine.grid import Cell, Point, cells_around, corners, neighbours, points_up, rings

from . import svg
from .svg import centre, position

_STAR = "M0-10 3-3.5 10-3 4.5 2 6 9 0 5-6 9-4.5 2-10-3-3-3.5Z"
_RING = "m-100 0 50-87h100l50 87-50 87h-100z"


def owner_badge(cell: Cell, seat: int, face: str, taken: Collection[Cell]) -> str:
    """The player's portrait: in a cell beside the tile that is not in use, or else on an edge."""
    x, y = centre(cell)
    free = [other for other in neighbours(cell) if other not in taken]
    beyond_x, beyond_y = centre(free[0] if free else neighbours(cell)[0])
    share, radius = (72, 20) if free else (50, 12)
    x, y = x + (beyond_x - x) * share // 100 - radius, y + (beyond_y - y) * share // 100 - radius
    return (
        f'<use class="badge s{seat}" href="#{face}" x="{x}" y="{y}" '
        f'width="{2 * radius}" height="{2 * radius}"/>'
    )


def _bonus_points(cell: Cell, event: Event, earlier: Collection[Cell]) -> list[Point]:
    """The middle of each hexagon that a tile closed, or the corner that it bridged to."""
    if event.bonus.bridge:
        across = zip(corners(cell), neighbours(cell), strict=True)
        return [point for point, other in across if other in earlier]
    around = zip(corners(cell), rings(cell), strict=True)
    return [point for point, others in around if others.issubset(earlier)]


def emblems(cell: Cell, event: Event, earlier: Collection[Cell], *, is_own: bool) -> str:
    """The mark that stays: a gold star for the viewer's own, and the bonus's sign for another's."""
    shape = _STAR if is_own else svg.BRIDGE if event.bonus.bridge else svg.HEXAGON
    css = "own" if is_own else f"s{event.seat}"
    sign = f'<circle r="14"/><path d="{shape}"/>'
    places = map(position, _bonus_points(cell, event, earlier))
    return "".join(
        f'<g class="emblem {css}" transform="translate({x} {y})">{sign}</g>' for x, y in places
    )


def glow(cell: Cell, event: Event, earlier: Collection[Cell], *, is_own: bool) -> str:
    """Light on the tiles that make a bonus."""
    points = _bonus_points(cell, event, earlier)
    if event.bonus.bridge:
        lit = [cell, *(c for point in points for c in cells_around(point) if c in earlier)]
        shapes = "".join(svg.at(each, "", svg.outline(each)) for each in lit)
    else:
        shapes = "".join('<path d="M{} {}{}"/>'.format(*position(each), _RING) for each in points)
    return f'<g class="cheer {"own" if is_own else f"s{event.seat}"}">{shapes}</g>'


def _edge_sign(cell: Cell, edge: int, css: str, shape: str) -> str:
    (x, y), (beyond_x, beyond_y) = centre(cell), centre(neighbours(cell)[edge])
    place = f"translate({(x + beyond_x) // 2} {(y + beyond_y) // 2})"
    return f'<g class="emblem {css}" transform="{place}"><circle r="13"/><path d="{shape}"/></g>'


def played_sign(cell: Cell) -> str:
    """On another edge than `better_sign`, so that one slot can have both."""
    return _edge_sign(cell, 1, "played", "M-6-6 6 6M6-6-6 6")


def better_sign(cell: Cell) -> str:
    return _edge_sign(cell, 2 if points_up(cell) else 0, "own", _STAR)


def number_sign(cell: Cell, number: int) -> str:
    (x, y), (beyond_x, beyond_y) = centre(cell), centre(neighbours(cell)[0])
    place = f"translate({(x + 3 * beyond_x) // 4} {(y + 3 * beyond_y) // 4})"
    return f'<g class="numbered" transform="{place}"><circle r="26"/><text>{number}</text></g>'
