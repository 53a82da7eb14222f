"""This module draws the table, either with buttons over its slots or as a still picture."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape

from games.engine import Placement, SeatView, Table
from games.engine.grid import Cell, points_up
from games.words.descriptions import Misfit, slot_name, table_name, unmarked_slot_name

from . import mosaic, svg
from .svg import ROW_HEIGHT, TILE_WIDTH, bounds, cell_box


def board(
    view: SeatView,
    *,
    buttons: str = "",
    preview: Placement | None = None,
    marks: Mapping[Cell, str] | None = None,
    first_new: int | None = None,
    faces: Sequence[str] = (),
    reach: Iterable[Cell] | None = None,
    gathers: bool = False,
) -> str:
    """Draw the table as a seat sees it.

    `marks` are drawn on top, and the camera keeps their cells in view. With `faces`, the others'
    last moves show whose they were. `reach` is where the next tile may go, if that may be shown.
    A table that `gathers` has the round's mosaic over it, for a script to bring out.
    """
    tight = bounds(view.table.tiles)
    # The box has room for any slot, so that the drawing keeps its size whichever tile is chosen.
    box = tight.padded(TILE_WIDTH // 2 + 12, ROW_HEIGHT + 14)
    wanted = box if reach is None else bounds([*view.table.tiles, *reach]).padded(24, 24)

    parts = _tiles_and_marks(view, len(view.events) if first_new is None else first_new, faces)
    if preview:
        parts.append(svg.tile(*preview, "preview"))
    if gathers:
        parts.append(mosaic.pieces(view.events))
    if marks:
        parts.append(f'<g class="marks" data-box="{bounds(marks)}">{"".join(marks.values())}</g>')
    return (
        f'<div class="world" data-box="{box}" data-tiles="{tight}" data-reach="{wanted}" '
        f'data-left="{box.x}" data-top="{box.y}" data-w="{box.width}" data-h="{box.height}" '
        f'style="--left:{box.x};--top:{box.y};--w:{box.width};--h:{box.height}">'
        f"{svg.drawing(box, parts, label=table_name(view.table))}{buttons}</div>"
    )


def _tiles_and_marks(view: SeatView, first_new: int, faces: Sequence[str]) -> list[str]:
    """Draw the tiles and then their marks. New and latest moves are tagged with their index."""
    placed = {e.seat: index for index, e in enumerate(view.events) if isinstance(e.move, Placement)}
    latest = placed.values() if faces else ()
    tiles, on_top, laid = [], [], set[Cell]()
    for index, event in enumerate(view.events):
        seat, move, _, bonus = event
        if not isinstance(move, Placement):
            continue
        cell, is_own, extras = move.cell, seat == view.seat, ""
        is_marked = index in latest and not is_own
        tile = svg.tile(*move, f"last s{seat}" if is_marked else "")
        if bonus.is_shape:
            if index >= first_new:
                extras += svg.bonus_highlight(cell, event, laid, is_own=is_own)
            extras += svg.bonus_marks(cell, event, laid, is_own=is_own)
        if is_marked:
            extras += svg.owner_badge(cell, seat, faces[seat], view.table.tiles)
        if index >= first_new or index in latest:
            tile = f'<g data-move="{index}" data-box="{cell_box(cell)}">{tile}</g>'
            extras = f'<g data-move="{index}">{extras}</g>' if extras else ""
        tiles.append(tile)
        on_top.append(extras)
        laid.add(cell)
    return tiles + on_top


def misfit_marks(misfit: Misfit | None) -> dict[Cell, str]:
    if misfit is None or misfit.nearly is None:
        return {}
    return {misfit.nearly: svg.refused_slot(misfit.nearly)}


def lit_slot_button(
    view: SeatView, placement: Placement, attributes: str, *, drawn: bool = True
) -> str:
    """Return the button for a slot that the tile fits. `attributes` say what a tap on it sends."""
    cell, points = placement.cell, view.points(placement)
    facts = f'data-points="{points}" data-sixths="{svg.sixths_to_fit(placement)}"'
    face = svg.slot(view, placement) if drawn else ""
    return _slot_button(cell, "", f"{attributes} {facts}", slot_name(view, placement), face)


def unmarked_slot_button(view: SeatView, cell: Cell, attributes: str) -> str:
    """Return the button for a slot, with no hint of whether the tile fits it."""
    return _slot_button(cell, " unmarked", attributes, unmarked_slot_name(view.table, cell), "")


def _slot_button(cell: Cell, css: str, attributes: str, label: str, face: str) -> str:
    place, drawing = _place_and_drawing(cell, face)
    return (
        f'<button type="submit" class="spot {"up" if points_up(cell) else "down"}{css}" '
        f'{attributes} aria-label="{escape(label)}" {place}>{drawing}</button>'
    )


@lru_cache(maxsize=4096)
def _place_and_drawing(cell: Cell, face: str) -> tuple[str, str]:
    box = cell_box(cell)
    place = f'data-x="{box.x}" data-y="{box.y}" style="--x:{box.x};--y:{box.y}"'
    return place, svg.drawing(box, [face]) if face else ""


def picture(view: SeatView) -> str:
    """Draw the table alone, with nothing to tap."""
    box = bounds(view.table.tiles).padded(30, 30)
    return svg.drawing(box, svg.tiles(view.table), label=table_name(view.table))


def whole_table(table: Table, played: Placement, label: str) -> str:
    box = bounds([*table.tiles, played.cell]).padded(20, 20)
    return svg.drawing(box, [*svg.tiles(table), played_tile(played)], label=label)


def close_up(
    table: Table, move: Placement, sequel: Sequence[Placement], label: str, *, is_better: bool
) -> str:
    """Draw a move with the placements that follow it. Of two in one slot, the first is drawn."""
    later = {each.cell: svg.tile(*each, "later") for each in reversed(sequel)}
    marked = _better_tile(move) if is_better else played_tile(move)
    box = bounds([move.cell, *later]).padded(TILE_WIDTH, ROW_HEIGHT)
    return svg.drawing(box, [*svg.tiles(table), *later.values(), marked], label=label)


def choice_on(table: Table, move: Placement, label: str) -> str:
    """Draw a move among the tiles that are nearest to it."""
    box = cell_box(move.cell).padded(TILE_WIDTH, ROW_HEIGHT)
    return svg.drawing(box, [*svg.tiles(table), svg.tile(*move, "latest")], label=label)


def played_tile(move: Placement) -> str:
    return svg.tile(*move, "wrong") + svg.played_sign(move.cell)


def _better_tile(move: Placement) -> str:
    return svg.tile(*move, "better") + svg.better_sign(move.cell)
