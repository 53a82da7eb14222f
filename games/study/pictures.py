"""These pictures open a review and the list of puzzles."""

from functools import cache

from django.utils.safestring import SafeString

from games.display import icons, svg
from games.display.icons import BLUE, GOLD, IVORY, RED
from games.engine import Event, Placement, Table
from games.engine.grid import cells_around, corners
from games.words.descriptions import whereabouts
from games.words.terms import tile_name

from .exercises import staged
from .puzzles import Kind

OPEN_HEXAGON = "211@0,0 231@1,0 341@2,0 145@2,1 110@0,1"
KIND_ICONS = {
    Kind.BONUS: SafeString(
        icons.framed(
            f'<path d="M2 20 11 4h18l9 16-9 16H11z" fill="{IVORY}"/>'
            f'<path d="M20 20l9 16H11z" fill="{GOLD}"/><path d="M2 20h36M11 4l9 16 9-16"/>'
        )
    ),
    Kind.ENDGAME: SafeString(
        icons.framed(
            f'<path d="M13 4l24 10-24 10z" fill="{RED}"/><path d="M10 3h3v29h-3z" fill="{IVORY}"/>'
            f'<path d="M2 37q9.5-12 19 0z" fill="{BLUE}"/>'
        )
    ),
    Kind.BEST: SafeString(icons.picture("star")),
}


def triumph(table: Table, move: Placement, event: Event) -> SafeString:
    """Draw a move in gold among the tiles that it touches, with its bonus marked."""
    near = {cell for point in corners(move.cell) for cell in cells_around(point)}
    tiles = [svg.tile(*each) for each in table.laid() if each.cell in near]
    tiles.append(svg.tile(*move, "better"))
    if event.bonus.is_shape:
        tiles.append(svg.bonus_marks(move.cell, event, table.tiles, is_own=True))
    box = svg.bounds({move.cell} | (near & {*table.tiles})).padded(24, 24)
    label = f"{tile_name(move.tile)} {whereabouts(table, move.cell)}"
    return SafeString(svg.drawing(box, tiles, label=label))


@cache
def open_hexagon() -> SafeString:
    """Draw a hexagon that lacks its last tile."""
    view = staged(OPEN_HEXAGON, "015")
    move = max(view.placements(), key=view.points)
    parts = [*svg.tiles(view.table), svg.slot(view, move)]
    return SafeString(svg.drawing(svg.bounds(view.table.tiles).padded(4, 4), parts))
