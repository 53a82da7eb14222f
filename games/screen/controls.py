"""The hand and the buttons: what each sends, and which one has the focus."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display.hand import arranged, fitting_tiles, hand_buttons, layout
from games.engine import DRAW, PASS, Placement, SeatView
from games.engine.tiles import SPELLING, Tile
from games.tables.occasions import Occasion
from games.tables.sitting import Sitting

from .selection import Selection, identified, slot_id


class Fallback(NamedTuple):
    """The button for a turn in which nothing fits."""

    action: str  # draw or pass
    cost: int
    is_open: bool
    can_repeat: bool  # whether one press could stand for several


class Offers(NamedTuple):
    tip: bool
    undo: bool
    can_undo: bool
    asks_before_help: bool
    new_match: bool


class Hand(NamedTuple):
    buttons: SafeString
    layout: tuple[str, int]
    lay: str  # the previewed placement
    turned: str  # the choice that Drej leads to


class Controls(NamedTuple):
    hand: Hand
    fallback: Fallback
    offers: Offers
    is_waiting: bool
    awaits_the_absent: bool


def hand_of(view: SeatView, selection: Selection, focus: str, *, big: bool) -> Hand:
    def tile_attributes(tile: Tile) -> str:
        sends = f'form="look" name="choice" value="{SPELLING[tile]}"'
        return f"{identified(tile_id(tile), focus)} {sends}"

    choice = selection.choice
    return Hand(
        SafeString(hand_buttons(view, choice, tile_attributes, unaided=selection.unaided)),
        layout(view.hand.bit_count(), big=big),
        lay=str(selection.preview or ""),
        turned=str(choice.turned(view)) if choice else "",
    )


def controls(
    sitting: Sitting, view: SeatView, selection: Selection, focus: str, occasion: Occasion | None
) -> Controls:
    game, unaided = sitting.game, selection.unaided
    is_stuck = _is_stuck(view)
    draws = view.forced_action is DRAW or not (is_stuck or unaided)  # Pas shows only when due
    return Controls(
        hand_of(view, selection, focus, big=sitting.player.big_tiles),
        fallback=Fallback(
            str(DRAW if draws else PASS),
            view.draw_cost if draws else view.pass_cost,
            is_open=is_stuck or unaided,
            can_repeat=is_stuck and draws and not unaided and view.rules.draws != 1,
        ),
        offers=Offers(
            tip=game.allows_tips,
            undo=game.allows_undo,
            can_undo=any(event.seat == view.seat for event in view.events),
            asks_before_help=bool(occasion and occasion.help_warning),
            new_match=game.is_solo,
        ),
        is_waiting=not view.to_move,
        awaits_the_absent=sitting.absent_seat is not None,
    )


def next_control(view: SeatView, selection: Selection) -> str:
    """The id of the control that the player will want next."""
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
