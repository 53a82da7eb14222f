"""Tiles, and the marks on and between them, as SVG. static/css/tiles.css gives them their look."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from games.engine import Placement, Table
from games.engine.grid import ORIGIN, Cell, cell_at, corners, points_up, rings
from games.engine.scoring import Bonus
from games.engine.tiles import NUMBERS, Numbers, Tile
from games.words.terms import bonus_name

from .geometry import Box, cell_box, centre, position

# Both are drawn round the triangle's centre, and keyed by whether it points up.
OUTLINE = {
    True: "M-5-45Q0-53 5-45L41 18Q46 26 36 26H-36Q-46 26-41 18Z",
    False: "M-5 45Q0 53 5 45L41-18Q46-26 36-26H-36Q-46-26-41-18Z",
}
_BASELINES = {True: ((0, -11), (21, 21), (-21, 21)), False: ((-21, 0), (21, 0), (0, 32))}

_DOWN_CELL = cell_at(1, 0)


def drawing(box: Box, parts: Iterable[str], *, label: str = "", css: str = "") -> str:
    """A whole <svg>. Without a label it is hidden from screen readers."""
    role = f'role="img" aria-label="{escape(label)}"' if label else 'aria-hidden="true"'
    return f'<svg class="{css}" viewBox="{box}" {role}>{"".join(parts)}</svg>'


def at(cell: Cell, css: str, content: str) -> str:
    x, y = centre(cell)
    return f'<g class="{css}" transform="translate({x} {y})">{content}</g>'


def outline(cell: Cell, css: str = "") -> str:
    attribute = f' class="{css}"' if css else ""
    return f'<path{attribute} d="{OUTLINE[points_up(cell)]}"/>'


@lru_cache(maxsize=16384)
def tile(numbers: Numbers, cell: Cell, css: str = "") -> str:
    """A tile in a cell. The class "latest" also gives it a dot, which shows without colour."""
    up = points_up(cell)
    numerals = "".join(
        f'<text class="n{number}" x="{x}" y="{y}">{number}</text>'
        for number, (x, y) in zip(numbers, _BASELINES[up], strict=True)
    )
    dot = '<circle r="6"/>' * (css == "latest")
    face = outline(cell, "side") + outline(cell, "face") + numerals + dot
    return at(cell, f"tile {css}".strip(), face)


def tiles(table: Table) -> list[str]:
    return [tile(numbers, cell) for numbers, cell in table.laid()]


@lru_cache(maxsize=512)
def loose_tile(which: Tile, sixths: int = 0, label: str = "") -> str:
    """A tile by itself, turned clockwise by some sixths of a circle, its numerals upright."""
    numbers = NUMBERS[which]
    shift = (sixths + 1) // 2 % 3
    a, b, c = (numbers[(corner - shift) % 3] for corner in range(3))
    cell = _DOWN_CELL if sixths % 2 else ORIGIN
    return drawing(cell_box(cell).padded(0, 2), [tile((a, b, c), cell)], label=label, css="loose")


def slot(cell: Cell, points: int, bonus: Bonus) -> str:
    """A lit slot with its points."""
    text = f'<text y="{9 if points_up(cell) else 11}">+{points}</text>'
    return at(cell, "slot rich" if bonus_name(bonus) else "slot", outline(cell) + text)


def refused_slot(cell: Cell) -> str:
    """A slot where the chosen tile nearly fits."""
    return at(cell, "refused", outline(cell) + '<path class="cross" d="M-11-11 11 11m0-22-22 22"/>')


def tag(cell: Cell, text: str, *, outside: bool = False) -> str:
    """A small sign across a cell's level edge, or just outside it, clear of a tile's numerals."""
    width = 11 * len(text) + 14
    y = (28 + 11 * outside) * (1 if points_up(cell) else -1)
    return at(
        cell,
        "tag",
        f'<rect x="{-width // 2}" y="{y - 12}" width="{width}" height="24" rx="12"/>'
        f'<text y="{y + 6}">{escape(text)}</text>',
    )


def hexagon_rings(table: Table, cell: Cell) -> str:
    """An outline round each hexagon that has this cell in it."""
    ring = "m-100 0 50-87h100l50 87-50 87h-100z"
    return "".join(
        '<path class="ring" d="M{} {}{}"/>'.format(*position(point), ring)
        for point, others in zip(corners(cell), rings(cell), strict=True)
        if table.tiles.keys() >= others
    )


def celebration(table: Table, placement: Placement, bonus: Bonus) -> str:
    cell = placement.cell
    glow = hexagon_rings(table, cell) or at(cell, "", outline(cell, "ring"))
    text = f"{bonus_name(bonus).capitalize()} +{bonus.points}"
    return f'<g class="cheer">{glow}{tag(cell, text)}</g>'


def delayed(content: str, milliseconds: int) -> str:
    """Something that appears on cue."""
    return f'<g class="cued" style="--cue:{milliseconds}ms">{content}</g>'
