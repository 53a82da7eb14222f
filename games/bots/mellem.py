"""Mellem takes the most points now. The daily round depends on this never changing."""

from games.engine import Placement, SeatView, Table
from games.engine.grid import Cell, centrality
from games.engine.tiles import SUM, Tile, TileSet


def choose(view: SeatView, seed: str) -> Placement:
    best = highest_scoring(view.table, view.hand)
    # Only an opening has placements but no slots, and its first rotation is the ascending one.
    return view.table.placement(*best) if best else view.placements()[0]


def highest_scoring(table: Table, hand: TileSet) -> tuple[Tile, Cell] | None:
    """Pick the most points, then the heavier tile, then the most central cell, if anything fits."""
    best_rank = -1
    best_cell = 0
    for cell, fitting in table.slots.items():
        if fitting & hand:
            tile = (fitting & hand).bit_length() - 1
            points = SUM[tile]
            if fitting == 1 << tile:  # saves a call: no other slot can hold a bonus
                points += table.bonus(cell).points
            rank = points * 64 + tile
            if rank > best_rank or (rank == best_rank and centrality(cell) < centrality(best_cell)):
                best_rank, best_cell = rank, cell
    return (best_rank % 64, best_cell) if best_rank >= 0 else None
