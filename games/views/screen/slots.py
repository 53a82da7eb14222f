"""The buttons over the table: the chosen tile's, and in templates those of every other.

With the templates, a tapped tile's slots light before the server has answered.
"""

from games.display.choice import Choice, attempt
from games.display.hand import fitting_tiles
from games.display.spots import lit_spot, unmarked_spot
from games.engine import Placement, SeatView
from games.engine.tiles import SPELLING, Tile, members
from games.models import Player

from .controls import identified, slot_id
from .selection import Selection, needs_preview, slots_for

_LOOKS, _ACTS = 'form="look" name="choice"', 'form="act" name="action"'
_ANY_TILE = 0  # in the template that serves every tile; the page puts the right one in


def slot_buttons(view: SeatView, selection: Selection, player: Player, focus: str) -> str:
    if not view.to_move:
        return ""
    choice = selection.choice
    if not selection.unaided:
        ready = "".join(
            _template(SPELLING[tile], _lit(view, Choice(tile), None, player, ""))
            for tile in members(fitting_tiles(view))
        )
        return (_lit(view, choice, selection.lit, player, focus) if choice else "") + ready
    if choice and not selection.tip:
        return _unmarked(view, choice.tile, player, focus)  # these serve the next tile too
    advised = _lit(view, choice, selection.lit, player, focus) if choice else ""
    return advised + _template("any", _unmarked(view, _ANY_TILE, player, ""))


def _template(tile: str, buttons: str) -> str:
    return f'<template data-tile="{tile}">{buttons}</template>'


def _lit(
    view: SeatView, choice: Choice, lit: tuple[Placement, ...] | None, player: Player, focus: str
) -> str:
    buttons = []
    for placement in slots_for(view, choice) if lit is None else lit:
        sends = f'{_ACTS} value="{placement}"'
        if needs_preview(view, placement, player):
            sends = f'{_LOOKS} value="{choice._replace(preview=placement)}"'
        attributes = f"{identified(slot_id(placement.cell), focus)} {sends}"
        buttons.append(lit_spot(view, placement, attributes, drawn=placement != choice.preview))
    return "".join(buttons)


def _unmarked(view: SeatView, tile: Tile, player: Player, focus: str) -> str:
    sends = f'{_LOOKS} value="' if player.confirm_moves else f'{_ACTS} value="try:'
    return "".join(
        unmarked_spot(
            view, cell, f'{identified(slot_id(cell), focus)} {sends}{attempt(tile, cell)}"'
        )
        for cell in sorted(view.table.slots)
    )
