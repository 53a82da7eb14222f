"""Still pictures: a table with moves marked on it, and a move with what could follow it."""

from collections.abc import Sequence

from games.engine import Placement, Table
from games.engine.grid import Cell

from . import ornaments, svg
from .svg import ROW_HEIGHT, TILE_WIDTH, bounds


def played_tile(move: Placement) -> str:
    return svg.tile(*move, "wrong") + ornaments.played_sign(move.cell)


def better_tile(move: Placement) -> str:
    return svg.tile(*move, "better") + ornaments.better_sign(move.cell)


def whole_table(table: Table, played: Placement, label: str) -> str:
    box = bounds([*table.tiles, played.cell]).padded(20, 20)
    return svg.drawing(box, [*svg.tiles(table), played_tile(played)], label=label)


def numbered_table(table: Table, cells: Sequence[Cell], label: str) -> str:
    lit = [svg.tile(*each, "better") for each in table.laid() if each.cell in cells]
    signs = [ornaments.number_sign(cell, number) for number, cell in enumerate(cells, 1)]
    box = bounds(table.tiles).padded(30, 30)
    return svg.drawing(box, [*svg.tiles(table), *lit, *signs], label=label)


def close_up(
    table: Table, move: Placement, sequel: Sequence[Placement], label: str, *, is_better: bool
) -> str:
    """Of the sequel's tiles that want the same slot, the first is drawn."""
    later = {each.cell: svg.tile(*each, "later") for each in reversed(sequel)}
    marked = better_tile(move) if is_better else played_tile(move)
    box = bounds([move.cell, *later]).padded(TILE_WIDTH, ROW_HEIGHT)
    return svg.drawing(box, [*svg.tiles(table), *later.values(), marked], label=label)
