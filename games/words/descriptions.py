"""These sentences describe the table for screen readers, and say why a tile does not fit."""

from typing import NamedTuple

from games.engine import Placement, SeatView, Table
from games.engine.grid import Cell, coordinates, neighbours, points_up
from games.engine.tiles import ANY, FITTING, ROTATIONS, Tile
from games.engine.view import opening_tile

from .terms import bonus_name, listed, tile_count, tile_name

_SIDES = {(1, 0): "til højre for", (-1, 0): "til venstre for", (0, 1): "under", (0, -1): "over"}
# These name a cell's corners in order, and are keyed by whether it points up.
_CORNERS = {
    True: ("øverst", "til højre", "til venstre"),
    False: ("til venstre", "til højre", "nederst"),
}


def whereabouts(table: Table, cell: Cell) -> str:
    """Say where a cell is, as in "under 1-2-3 og til højre for 2-2-5"."""
    places = [
        f"{_SIDES[coordinates(cell - other)]} {tile_name(table.tiles[other])}"
        for other in neighbours(cell)
        if other in table.tiles
    ]
    return listed(places) or "midt på bordet"


def slot_name(view: SeatView, placement: Placement) -> str:
    table, cell = view.table, placement.cell
    touched = listed([str(number) for number in table.demand(cell) if number != ANY])
    parts = [
        f"Plads {whereabouts(table, cell)}",
        f"rører {touched}" if touched else "",
        bonus_name(view.bonus(placement)),
        f"{view.points(placement)} point",
    ]
    return ", ".join(filter(None, parts))


def unmarked_slot_name(table: Table, cell: Cell) -> str:
    """Describe only what the eye can see of a slot, with no hint of what fits."""
    return f"Plads {whereabouts(table, cell)}, kræver {_wanted(table, cell)}"


def _wanted(table: Table, cell: Cell) -> str:
    demand = table.demand(cell)
    if ANY not in demand:
        return "-".join(map(str, demand))
    free = demand.index(ANY)
    return f"{demand[free - 2]}-{demand[free - 1]} og et valgfrit tal"


def table_name(table: Table) -> str:
    return f"Bordet med {tile_count(len(table.tiles))}" if table.tiles else "Bordet er tomt"


def open_edges(table: Table) -> list[str]:
    """Say what each slot needs, from the top down. Slots that no unlaid tile fits are left out."""
    lines = []
    for cell in sorted(table.slots):
        if not table.slots[cell] & table.unlaid:
            continue
        line, bonus = f"{_wanted(table, cell)}: {whereabouts(table, cell)}", table.bonus(cell)
        lines.append(f"{line} ({bonus_name(bonus)})" if bonus.is_shape else line)
    return lines


class Misfit(NamedTuple):
    reason: str
    nearly: Cell | None = None  # where it looks as if the tile should fit


def misfit(view: SeatView, tile: Tile) -> Misfit:
    """Say why a tile fits nowhere on the table."""
    table, name = view.table, tile_name(tile)
    if not table.tiles:
        return Misfit(f"Runden skal åbnes med {tile_name(opening_tile(view.hand))}.")
    for cell in table.slots:
        a, b, c = table.demand(cell)
        if FITTING[c][b][a] >> tile & 1:
            return Misfit(
                f"{name} passer kun spejlvendt ved krydset. Du må dreje den, men ikke vende den.",
                cell,
            )
    for cell in table.slots:
        demand = table.demand(cell)
        for corner, other in enumerate(neighbours(cell)):
            a, b, tip = demand[corner - 2], demand[corner - 1], demand[corner]
            if other in table.tiles and FITTING[a][b][ANY] >> tile & 1:
                return Misfit(
                    f"Kanten {a}-{b} passer ved krydset, men det sidste hjørne skal være {tip}.",
                    cell,
                )
    return Misfit(f"Ingen af bordets åbne kanter passer til {name}.")


def misfit_at(table: Table, tile: Tile, cell: Cell) -> Misfit:
    """Say why a tile does not fit one slot: it is a mirror image, or some corner is wrong."""
    name, demand = tile_name(tile), table.demand(cell)
    a, b, c = demand
    if FITTING[c][b][a] >> tile & 1:
        return Misfit(f"{name} passer kun spejlvendt her. En brik må drejes, ikke vendes.", cell)

    def faults(numbers: tuple[int, ...]) -> list[int]:
        return [corner for corner in range(3) if demand[corner] not in (ANY, numbers[corner])]

    closest = min(ROTATIONS[tile], key=lambda numbers: len(faults(numbers)))
    lacking = [corner for corner in faults(closest) if demand[corner] not in closest]
    corner = (lacking or faults(closest))[0]
    needs = f"Hjørnet {_CORNERS[points_up(cell)][corner]} skal være {demand[corner]}"
    if lacking:
        return Misfit(f"{needs}, og det tal har {name} ikke.", cell)
    return Misfit(f"{needs}, men {name} har {closest[corner]} dér.", cell)
