"""This module draws tiles and their marks as SVG, in whole units that no locale can misprint.

static/display/tiles.css gives them their look.
"""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from html import escape
from typing import NamedTuple

from games.engine import Event, Placement, SeatView, Table
from games.engine.grid import (
    ORIGIN,
    Cell,
    Point,
    cell_at,
    cells_around,
    coordinates,
    corners,
    neighbours,
    points_up,
    rings,
)
from games.engine.scoring import Bonus
from games.engine.tiles import NUMBERS, Numbers, Tile

TILE_WIDTH = 100
ROW_HEIGHT = 87
# These two are relative to the triangle's centre, and keyed by whether it points up.
_OUTLINE = {
    True: "M-5-45Q0-53 5-45L41 18Q46 26 36 26H-36Q-46 26-41 18Z",
    False: "M-5 45Q0 53 5 45L41-18Q46-26 36-26H-36Q-46-26-41-18Z",
}
_BASELINES = {True: ((0, -11), (21, 21), (-21, 21)), False: ((-21, 0), (21, 0), (0, 32))}
_HEXAGON = "M-10 0-5-9H5L10 0 5 9H-5Z"
_BRIDGE = "M-11 7V1Q0-15 11 1V7H5Q0-5-5 7Z"
_STAR = "M0-10 3-3.5 10-3 4.5 2 6 9 0 5-6 9-4.5 2-10-3-3-3.5Z"
_CROSS = "M-11-11 11 11m0-22-22 22"
_RING = "m-100 0 50-87h100l50 87-50 87h-100z"
_DOWN_CELL = cell_at(1, 0)
_BADGE = 26  # A wider portrait would hide the numerals beside it.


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
def _centre(cell: Cell) -> tuple[int, int]:
    x, y = position(cell)
    return x, y + ROW_HEIGHT * (2 if points_up(cell) else 1) // 3


def bounds(cells: Iterable[Cell]) -> Box:
    """Return the smallest box around the cells, or around the opening cell if there are none."""
    xs, ys, _, _ = zip(*(list(map(cell_box, cells)) or [cell_box(ORIGIN)]), strict=True)
    x, y = min(xs), min(ys)
    return Box(x, y, max(xs) - x + TILE_WIDTH, max(ys) - y + ROW_HEIGHT)


def drawing(box: Box, parts: Iterable[str], *, label: str = "", css: str = "") -> str:
    """Return a whole <svg> element. Without a label, it is hidden from screen readers."""
    role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    return f'<svg class="{css}" viewBox="{box}" {role}>{"".join(parts)}</svg>'


def _in_cell(cell: Cell, css: str, content: str) -> str:
    x, y = _centre(cell)
    return f'<g class="{css}" transform="translate({x} {y})">{content}</g>'


def _outline(cell: Cell, css: str = "") -> str:
    attribute = f' class="{css}"' if css else ""
    return f'<path{attribute} d="{_OUTLINE[points_up(cell)]}"/>'


@lru_cache(maxsize=16384)
def tile(numbers: Numbers, cell: Cell, css: str = "") -> str:
    """Draw a tile in a cell. The class "latest" also adds a dot, which shows without colour."""
    up = points_up(cell)
    numerals = "".join(
        f'<text class="n{number}" x="{x}" y="{y}">{number}</text>'
        for number, (x, y) in zip(numbers, _BASELINES[up], strict=True)
    )
    dot = '<circle r="6"/>' if css == "latest" else ""
    face = _outline(cell, "side") + _outline(cell, "face") + numerals + dot
    return _in_cell(cell, f"tile {css}".strip(), face)


def tiles(table: Table) -> list[str]:
    return [tile(numbers, cell) for numbers, cell in table.laid()]


@lru_cache(maxsize=512)
def loose_tile(which: Tile, sixths: int = 0, label: str = "") -> str:
    """Draw a tile by itself, turned clockwise by sixths of a circle, with upright numerals."""
    cell = _DOWN_CELL if sixths % 2 else ORIGIN
    face = tile(_turned(which, sixths), cell)
    return drawing(cell_box(cell).padded(0, 2), [face], label=label, css="loose")


@cache
def unfinished_tile(numbers: tuple[int, ...]) -> str:
    """Draw a tile by itself, with the numbers known so far and a dot in each other corner."""
    texts = [(f"n{number}", str(number)) for number in numbers] + [("blank", "·")] * 3
    numerals = "".join(
        f'<text class="{css}" x="{x}" y="{y}">{text}</text>'
        for (css, text), (x, y) in zip(texts, _BASELINES[True], strict=False)
    )
    face = _in_cell(ORIGIN, "tile", _outline(ORIGIN, "side") + _outline(ORIGIN, "face") + numerals)
    return drawing(cell_box(ORIGIN).padded(0, 2), [face], css="loose")


def sixths_to_fit(placement: Placement) -> int:
    """Return how many sixths of a circle a loose tile must turn to lie as in the placement."""
    turns = range(0 if points_up(placement.cell) else 1, 6, 2)
    return next(each for each in turns if _turned(placement.tile, each) == placement.numbers)


def _turned(which: Tile, sixths: int) -> Numbers:
    numbers, shift = NUMBERS[which], (sixths + 1) // 2
    return numbers[-shift % 3], numbers[(1 - shift) % 3], numbers[(2 - shift) % 3]


def slot(view: SeatView, move: Placement) -> str:
    """Draw a move's slot lit, with its points. A bonus's sign goes in the tip, clear of them."""
    return _slot(move.cell, view.points(move), view.bonus(move))


@lru_cache(maxsize=4096)
def _slot(cell: Cell, points: int, bonus: Bonus) -> str:
    up = points_up(cell)
    text = f'<text y="{18 if up else 2}">+{points}</text>'
    if not bonus.is_shape:
        return _in_cell(cell, "slot", _outline(cell) + text)
    shape = _HEXAGON if bonus.hexagons else _BRIDGE
    sign = f'<path class="sign" transform="translate(0 {-18 if up else 18})" d="{shape}"/>'
    return _in_cell(cell, "slot rich", _outline(cell) + text + sign)


def refused_slot(cell: Cell) -> str:
    """Draw a cross in a slot where the chosen tile does not fit."""
    return _in_cell(cell, "refused", f'{_outline(cell)}<path class="cross" d="{_CROSS}"/>')


def owner_badge(cell: Cell, seat: int, face: str, tiles: Collection[Cell]) -> str:
    """Draw a player's portrait where their tile meets another, so that it hides no open edge."""
    x, y = _centre(cell)
    if met := [other for other in neighbours(cell) if other in tiles]:
        beyond_x, beyond_y = _centre(met[0])
        x, y = (x + beyond_x) // 2, (y + beyond_y) // 2
    else:  # The opening tile lies alone, and wears the portrait on its tip.
        x, y = position(cell)
    return (
        f'<use class="badge s{seat}" href="#face-{face}" x="{x - _BADGE // 2}" '
        f'y="{y - _BADGE // 2}" width="{_BADGE}" height="{_BADGE}"/>'
    )


def bonus_marks(cell: Cell, event: Event, earlier: Collection[Cell], *, is_own: bool) -> str:
    """Mark a bonus for good: with a gold star if it is the viewer's, or else with its sign."""
    shape = _STAR if is_own else _BRIDGE if event.bonus.bridge else _HEXAGON
    css = "own" if is_own else f"s{event.seat}"
    sign = f'<circle r="14"/><path d="{shape}"/>'
    places = map(position, _bonus_corners(cell, event, earlier))
    return "".join(
        f'<g class="emblem {css}" transform="translate({x} {y})">{sign}</g>' for x, y in places
    )


def bonus_highlight(cell: Cell, event: Event, earlier: Collection[Cell], *, is_own: bool) -> str:
    """Light up the tiles that make a bonus."""
    points = _bonus_corners(cell, event, earlier)
    if event.bonus.bridge:
        lit = [cell, *(c for point in points for c in cells_around(point) if c in earlier)]
        shapes = "".join(_in_cell(each, "", _outline(each)) for each in lit)
    else:
        shapes = "".join('<path d="M{} {}{}"/>'.format(*position(each), _RING) for each in points)
    return f'<g class="cheer {"own" if is_own else f"s{event.seat}"}">{shapes}</g>'


def _bonus_corners(cell: Cell, event: Event, earlier: Collection[Cell]) -> list[Point]:
    """Return the middle of each hexagon that a tile closed, or the corner that it bridged to."""
    if event.bonus.bridge:
        across = zip(corners(cell), neighbours(cell), strict=True)
        return [point for point, other in across if other in earlier]
    around = zip(corners(cell), rings(cell), strict=True)
    return [point for point, others in around if others.issubset(earlier)]


def played_sign(cell: Cell) -> str:
    """Mark the played move on another edge than `better_sign`, so that a slot can have both."""
    return _edge_sign(cell, 1, "played", "M-6-6 6 6M6-6-6 6")


def better_sign(cell: Cell) -> str:
    return _edge_sign(cell, 2 if points_up(cell) else 0, "own", _STAR)


def _edge_sign(cell: Cell, edge: int, css: str, shape: str) -> str:
    (x, y), (beyond_x, beyond_y) = _centre(cell), _centre(neighbours(cell)[edge])
    place = f"translate({(x + beyond_x) // 2} {(y + beyond_y) // 2})"
    return f'<g class="emblem {css}" transform="{place}"><circle r="13"/><path d="{shape}"/></g>'
