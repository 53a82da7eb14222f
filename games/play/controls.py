"""The controls are the hand and the buttons under the table. One of them has the focus."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display.hand import arranged, fitting_tiles, hand_buttons, layout
from games.engine import DRAW, PASS, Placement, SeatView
from games.engine.tiles import SPELLING, Tile
from games.tables.actions import TurnCommand
from games.tables.modes import ModeLabels
from games.tables.point_of_view import PointOfView
from games.words import prompts

from .selection import Selection, id_attributes, slot_id


class DrawButton(NamedTuple):
    """This button draws or passes, in a turn where no tile fits."""

    action: str  # draw, draw_on or pass
    price: str
    run_price: str = ""  # where drawing on is a button of its own


class Hand(NamedTuple):
    buttons: SafeString
    layout: tuple[str, int]
    lay: str  # the previewed placement
    turned: str  # the choice that Drej leads to
    offers_turn: bool  # elsewhere a tile turns to fit by itself


class Controls(NamedTuple):
    hand: Hand
    draw: DrawButton | None
    offers_tip: bool
    offers_undo: bool
    asks_before_help: bool
    is_waiting: bool
    awaits_absent_player: bool


def controls_of(
    pov: PointOfView, view: SeatView, selection: Selection, focus: str, labels: ModeLabels | None
) -> Controls:
    game = pov.game
    return Controls(
        hand=hand_of(view, selection, focus, big=pov.player.big_tiles),
        draw=_draw_button(view, selection.unaided, pov.player.draws_on),
        offers_tip=game.allows_tips and view.to_move,
        offers_undo=game.allows_undo and any(event.seat == view.seat for event in view.events),
        asks_before_help=bool(labels and labels.help_warning),
        is_waiting=not view.to_move,
        awaits_absent_player=pov.absent_seat is not None,
    )


def hand_of(view: SeatView, selection: Selection, focus: str, *, big: bool) -> Hand:
    def tile_attributes(tile: Tile) -> str:
        sends = f'form="look" name="choice" value="{SPELLING[tile]}"'
        return f"{id_attributes(tile_id(tile), focus)} {sends}"

    choice = selection.choice
    return Hand(
        SafeString(hand_buttons(view, choice, tile_attributes, unaided=selection.unaided, big=big)),
        layout(view.hand.bit_count(), big=big),
        lay=str(selection.preview or ""),
        turned=str(choice.turned(view)) if choice else "",
        offers_turn=selection.unaided or (not view.table.tiles and len(view.placements()) > 1),
    )


def _draw_button(view: SeatView, unaided: bool, draws_on: bool) -> DrawButton | None:
    """Return the button, if any. Find selv always has it, or it would tell whether a tile fits."""
    if not (_is_stuck(view) or (unaided and view.to_move)):
        return None
    if view.forced_action is PASS:
        return DrawButton(str(PASS), prompts.price(view.pass_cost))
    pass_cost = view.rules.cost_of_pass(view.pool_size - view.draws_left)
    most = view.draws_left * view.draw_cost + pass_cost
    run = "" if unaided else prompts.price(view.draw_cost, most)
    if run and draws_on:
        return DrawButton(TurnCommand.DRAW_ON, run)
    return DrawButton(str(DRAW), prompts.price(view.draw_cost), run)


def next_control(view: SeatView, selection: Selection) -> str:
    """Return the id of the control that the player will want next."""
    choice = selection.choice
    if selection.preview:
        return "lay"
    if isinstance(selection.tip, Placement):
        return slot_id(selection.tip.cell)
    if choice:
        return tile_id(choice.tile) if choice.missed is None else slot_id(choice.missed)
    if selection.unaided:
        return tile_id(arranged(view, unaided=True)[0])
    if _is_stuck(view):
        return "draw"
    fitting = fitting_tiles(view) or view.hand
    return next(tile_id(tile) for tile in arranged(view) if fitting >> tile & 1)


def _is_stuck(view: SeatView) -> bool:
    return view.to_move and not fitting_tiles(view)


def tile_id(tile: Tile) -> str:
    return f"tile-{SPELLING[tile]}"
