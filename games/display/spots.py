"""Slots as real buttons, laid over the table's drawing."""

from functools import lru_cache
from html import escape

from games.engine import Placement, SeatView
from games.engine.grid import Cell, points_up
from games.words.descriptions import slot_name, unmarked_slot_name

from . import svg
from .geometry import cell_box


def lit_spot(view: SeatView, placement: Placement, attributes: str, *, drawn: bool = True) -> str:
    """`attributes` say what a tap on it sends."""
    cell, points = placement.cell, view.points(placement)
    facts = f'data-points="{points}" data-sixths="{svg.sixths_to_fit(placement)}"'
    face = svg.slot(cell, points, view.bonus(placement)) * drawn
    return _spot(cell, "", f"{attributes} {facts}", slot_name(view, placement), face)


def unmarked_spot(view: SeatView, cell: Cell, attributes: str) -> str:
    """One that gives nothing away."""
    return _spot(cell, " unmarked", attributes, unmarked_slot_name(view.table, cell), "")


def _spot(cell: Cell, css: str, attributes: str, label: str, face: str) -> str:
    place, drawing = _shape(cell, face)
    return (
        f'<button type="submit" class="spot {"up" if points_up(cell) else "down"}{css}" '
        f'{attributes} aria-label="{escape(label)}" {place}>{drawing}</button>'
    )


@lru_cache(maxsize=4096)
def _shape(cell: Cell, face: str) -> tuple[str, str]:
    box = cell_box(cell)
    place = f'data-x="{box.x}" data-y="{box.y}" style="--x:{box.x};--y:{box.y}"'
    return place, svg.drawing(box, [face]) if face else ""
