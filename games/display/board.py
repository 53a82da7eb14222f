"""The table as a component: an SVG drawing, with a real button over each lit slot."""

from collections.abc import Callable, Mapping, Sequence
from html import escape

from games.engine import Placement, SeatView
from games.engine.grid import Cell, points_up
from games.words.descriptions import Misfit, slot_name, table_name
from games.words.terms import bonus_name

from . import svg
from .geometry import ROW_HEIGHT, TILE_WIDTH, Box, bounds, cell_box

# Gives a slot's button the attributes that say what a tap on it sends.
SlotButton = Callable[[Placement], str]

_FOCUS_RING = {
    True: '<svg viewBox="0 0 100 87" aria-hidden="true"><path d="M50 9 92 82H8Z"/></svg>',
    False: '<svg viewBox="0 0 100 87" aria-hidden="true"><path d="M50 78 92 5H8Z"/></svg>',
}


def latest_placements(view: SeatView) -> dict[int, int]:
    """For each other seat that has placed a tile, the index of that event."""
    return {
        event.seat: index
        for index, event in enumerate(view.events)
        if event.seat != view.seat and isinstance(event.move, Placement)
    }


def board(
    view: SeatView,
    *,
    lit: Sequence[Placement] = (),
    button: SlotButton = lambda placement: "",
    preview: Placement | None = None,
    marks: Mapping[Cell, str] | None = None,
    cues: Mapping[int, int] | None = None,
) -> str:
    """The table as a seat sees it.

    `marks` are drawn on top, and the camera keeps their cells in view. `cues` delays the newest
    events' tiles.
    """
    tight = bounds(view.table.tiles)
    # Room for any slot, so that the drawing keeps its size whichever tile is chosen.
    box = tight.padded(TILE_WIDTH // 2 + 12, ROW_HEIGHT + 14)

    parts = _tiles(view, cues or {})
    empty = [p for p in lit if not preview or p.cell != preview.cell]
    parts += [svg.slot(p.cell, view.points(p), view.bonus(p)) for p in empty]
    parts += [svg.tag(p.cell, name) for p in empty if (name := bonus_name(view.bonus(p)))]
    if preview:
        parts.append(svg.tile(*preview, "preview"))
    parts += (marks or {}).values()

    buttons = "".join(_slot_button(view, p, box, button(p)) for p in lit)
    watched = f' data-watch="{bounds(marks)}"' if marks else ""
    return (
        f'<div class="world" data-box="{box}" data-tiles="{tight}"{watched} '
        f'style="--w:{box.width};--h:{box.height}">'
        f"{svg.drawing(box, parts, label=table_name(view.table))}{buttons}</div>"
    )


def _tiles(view: SeatView, cues: Mapping[int, int]) -> list[str]:
    latest = latest_placements(view).values()
    tiles, cheers = [], []
    for index, (_, move, _, bonus) in enumerate(view.events):
        if not isinstance(move, Placement):
            continue
        tile = svg.tile(*move, "latest" * (index in latest))
        if index in cues:
            tile = svg.delayed(tile, cues[index])
            if bonus_name(bonus):
                cheers.append(svg.delayed(svg.celebration(view.table, move, bonus), cues[index]))
        tiles.append(tile)
    return tiles + cheers


def _slot_button(view: SeatView, placement: Placement, box: Box, attributes: str) -> str:
    up = points_up(placement.cell)
    cell = cell_box(placement.cell)
    return (
        f'<button type="submit" class="spot {"up" if up else "down"}" {attributes} '
        f'aria-label="{escape(slot_name(view, placement))}" data-box="{cell}" '
        f'data-points="{view.points(placement)}" style="--x:{cell.x - box.x};--y:{cell.y - box.y}">'
        f"{_FOCUS_RING[up]}</button>"
    )


def misfit_marks(misfit: Misfit | None) -> dict[Cell, str]:
    if misfit is None or misfit.nearly is None:
        return {}
    return {misfit.nearly: svg.refused_slot(misfit.nearly)}


def picture(view: SeatView) -> str:
    """The table alone, with nothing to tap."""
    box = bounds(view.table.tiles).padded(30, 30)
    return svg.drawing(box, svg.tiles(view.table), label=table_name(view.table))
