"""The tile that is picked up, and what that lights on the table."""

from typing import NamedTuple

from games.display import svg
from games.display.board import misfit_marks
from games.display.choice import Choice
from games.engine import Move, Placement, SeatView
from games.engine.grid import Cell
from games.words import descriptions


class Selection(NamedTuple):
    choice: Choice | None = None
    lit: tuple[Placement, ...] = ()  # one for each slot, in reading order
    misfit: descriptions.Misfit | None = None
    tip: Move | None = None

    @property
    def preview(self) -> Placement | None:
        return self.choice.preview if self.choice else None

    def marks(self, view: SeatView) -> dict[Cell, str]:
        """What is drawn on the table, but cannot be tapped."""
        if view.to_move or self.misfit:
            return misfit_marks(self.misfit)
        return {p.cell: svg.slot(p.cell, view.points(p), view.bonus(p)) for p in self.lit}


def needs_preview(view: SeatView, placement: Placement, confirm_moves: bool) -> bool:
    return confirm_moves or (not view.events and len(view.ways_to_lie(placement)) > 1)


def chosen(view: SeatView, choice: Choice | None) -> Selection:
    if choice is None:
        return Selection()
    if not view.to_move and not view.table.tiles:
        return Selection(choice)
    placements = view._replace(turn=view.seat).placements()  # a waiting player may study them
    by_cell = {p.cell: p for p in reversed(placements) if p.tile == choice.tile}
    if not by_cell:
        return Selection(choice, misfit=descriptions.misfit(view, choice.tile))
    if choice.preview:
        by_cell[choice.preview.cell] = choice.preview
    return Selection(choice, tuple(by_cell[cell] for cell in sorted(by_cell)))


def advised(view: SeatView, tip: Move, confirm_moves: bool) -> Selection:
    if not isinstance(tip, Placement):
        return Selection(tip=tip)
    preview = tip if needs_preview(view, tip, confirm_moves) else None
    return Selection(Choice(tip.tile, preview=preview), (tip,), tip=tip)
