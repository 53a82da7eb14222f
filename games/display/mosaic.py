"""A mosaic is a finished round of two players: the table's shape in their colours, with no numbers.

Its colours are attributes and not classes, so that one drawing serves both a page and a picture.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from games.engine import Event, Placement
from games.engine.grid import Cell, points_up

from . import icons, svg
from .svg import ROW_HEIGHT, Box

# The player's orange is deeper than at the table, so that it differs from gold and from Ida's pink.
_SEATS = ("#e2701c", "#ff9db6")
_GOLD = "#ffd21f"
_FELT, _FELT_LIGHT = "#123d30", "#27745a"
_SMALLEST = 440  # A short round's tiles would otherwise be drawn far larger than another's.
POSTER = Box(0, 0, 1200, 630)  # the size that chats want for a preview


@cache
def _triangle(cell: Cell, is_large: bool) -> str:
    """Outline a triangle a little too small, since a stroke rounds it and fills it out."""
    inset, half, height = (7, 44, 76) if is_large else (17, 35, 61)
    x, y = svg.position(cell)
    if points_up(cell):
        return f"M{x} {y + inset}l{half} {height}h-{2 * half}z"
    return f"M{x} {y + ROW_HEIGHT - inset}l{half}-{height}h-{2 * half}z"


def _laid(events: Iterable[Event]) -> dict[Cell, Event]:
    return {each.move.cell: each for each in events if isinstance(each.move, Placement)}


def pieces(events: Sequence[Event]) -> str:
    """Draw a piece where each tile lies. A bonus is gold, with a rim in its player's colour."""
    outlines, paths = defaultdict[tuple[bool, int], str](str), []
    for cell, event in _laid(events).items():
        is_bonus = event.bonus.is_shape
        outlines[is_bonus, event.seat] += _triangle(cell, is_bonus)
    for (is_bonus, seat), outline in sorted(outlines.items()):
        colour = _SEATS[seat]
        fill = f'fill="{_GOLD}" stroke-width="18"' if is_bonus else f'fill="{colour}"'
        paths.append(f'<path {fill} stroke="{colour}" d="{outline}"/>')
    return (
        '<g class="pieces" stroke-width="10" stroke-linejoin="round" paint-order="stroke">'
        f"{''.join(paths)}</g>"
    )


def _frame(events: Sequence[Event]) -> Box:
    box = svg.bounds(_laid(events)).padded(12, 12)
    return box.padded(max(_SMALLEST - box.width, 0) // 2, max(_SMALLEST - box.height, 0) // 2)


def mosaic(events: Sequence[Event]) -> str:
    return svg.drawing(_frame(events), [pieces(events)], css="mosaic")


def poster(events: Sequence[Event], medal: str) -> str:
    """Lay the mosaic and any medal on the felt, as an SVG file. A chat may crop it to a square."""
    award = f'<g transform="translate(742 400) scale(4.5)">{_sized(medal)}</g>' if medal else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{POSTER}">'
        f'<rect width="100%" height="100%" fill="{_FELT}"/>'
        f'<rect x="16" y="16" width="1168" height="598" rx="36" fill="{_FELT_LIGHT}"/>'
        f'<svg x="300" y="45" width="600" height="540" viewBox="{_frame(events)}">'
        f"{pieces(events)}</svg>{award}</svg>"
    )


def _sized(icon: str) -> str:
    return f'<svg width="40" height="40">{icons.picture(icon)}</svg>'
