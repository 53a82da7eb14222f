"""Still pictures of a choice: the table as it was, and a move with what could follow it."""

from collections.abc import Sequence

from games.engine import Placement, Table

from . import ornaments, svg
from .svg import ROW_HEIGHT, TILE_WIDTH, bounds


def played_tile(move: Placement) -> str:
    return svg.tile(*move, "wrong") + ornaments.played_sign(move.cell)


def better_tile(move: Placement) -> str:
    return svg.tile(*move, "better") + ornaments.better_sign(move.cell)


def whole_table(table: Table, played: Placement, label: str) -> str:
    box = bounds([*table.tiles, played.cell]).padded(20, 20)
    return svg.drawing(box, [*svg.tiles(table), played_tile(played)], label=label)


def close_up(
    table: Table, move: Placement, sequel: Sequence[Placement], label: str, *, is_better: bool
) -> str:
    """Of the sequel's tiles that want the same slot, the first is drawn."""
    later = {each.cell: svg.tile(*each, "later") for each in reversed(sequel)}
    marked = better_tile(move) if is_better else played_tile(move)
    box = bounds([move.cell, *later]).padded(TILE_WIDTH, ROW_HEIGHT)
    return svg.drawing(box, [*svg.tiles(table), *later.values(), marked], label=label)
