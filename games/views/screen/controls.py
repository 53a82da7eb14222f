"""The hand, the slots and the buttons: what each sends, and which one has the focus."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display.choice import Choice
from games.display.hand import arranged, fitting_tiles, hand_buttons
from games.engine import Action, Placement, SeatView
from games.engine.grid import coordinates
from games.engine.scoring import DRAW_COST, PASS_COST
from games.engine.tiles import SPELLING, Tile
from games.models import Game
from games.tables.leaving import absent_seat
from games.tables.occasions import Occasion
from games.tables.sitting import Sitting
from games.tables.writer import allows_undo

from .selection import Selection, needs_preview


class Controls(NamedTuple):
    hand: SafeString
    lay: str  # the previewed placement
    must: str  # the move that the player has to make when nothing fits
    draws_left: int
    turned: str  # the choice that Drej leads to
    is_waiting: bool
    awaits_the_absent: bool
    has_tip: bool
    has_undo: bool
    can_undo: bool
    asks_before_help: bool
    offers_new_match: bool
    draw_cost: int = DRAW_COST
    pass_cost: int = PASS_COST


def controls(
    sitting: Sitting, view: SeatView, selection: Selection, focus: str, occasion: Occasion | None
) -> Controls:
    def tile_attributes(tile: Tile) -> str:
        sends = f'form="look" name="choice" value="{Choice(tile)}"'
        return f"{_identified(_tile_id(tile), focus)} {sends}"

    game, choice = sitting.game, selection.choice
    return Controls(
        hand=SafeString(hand_buttons(view, choice, tile_attributes)),
        lay=str(selection.preview or ""),
        must=str(_forced(view) or ""),
        draws_left=view.draws_left,
        turned=str(choice.turned(view)) if choice else "",
        is_waiting=not view.to_move,
        awaits_the_absent=absent_seat(sitting) is not None,
        has_tip=game.allows_tips,
        has_undo=allows_undo(game),
        can_undo=any(event.seat == view.seat for event in view.events),
        asks_before_help=bool(occasion and occasion.help_warning),
        offers_new_match=game.mode == Game.Mode.SOLO,
    )


def slot_attributes(view: SeatView, placement: Placement, confirm_moves: bool, focus: str) -> str:
    previews = needs_preview(view, placement, confirm_moves)
    sends = 'form="look" name="choice"' if previews else 'form="act" name="action"'
    return f'{_identified(_slot_id(placement), focus)} {sends} value="{placement}"'


def next_control(view: SeatView, selection: Selection) -> str:
    """The id of the control that the player will want next."""
    if selection.preview:
        return "lay"
    if isinstance(selection.tip, Placement):
        return _slot_id(selection.tip)
    if selection.choice:
        return _tile_id(selection.choice.tile)
    if _forced(view):
        return "draw"
    fitting = fitting_tiles(view) or view.hand
    return next(_tile_id(tile) for tile in arranged(view) if fitting >> tile & 1)


def _forced(view: SeatView) -> Action | None:
    return view.forced_action if view.to_move and not fitting_tiles(view) else None


def _identified(element_id: str, focus: str) -> str:
    return f'id="{element_id}"' + " autofocus" * (focus == element_id)


def _tile_id(tile: Tile) -> str:
    return f"tile-{SPELLING[tile]}"


def _slot_id(placement: Placement) -> str:
    return "slot_{}_{}".format(*coordinates(placement.cell))
