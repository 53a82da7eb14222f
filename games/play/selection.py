"""The selection is the tile that is picked up, with the slots that it lights."""

from enum import StrEnum
from typing import NamedTuple

from games.display import svg
from games.display.board import lit_slot_button, misfit_marks, unmarked_slot_button
from games.display.hand import Choice, fitting_tiles, parse_choice, spell_attempt
from games.engine import Move, Placement, SeatView
from games.engine.grid import Cell, coordinates
from games.engine.tiles import SPELLING, Tile, heaviest, members
from games.models import Player
from games.tables.turns import Seen
from games.words import descriptions, prompts

NOTHING = "-"  # the choice of no tile, not even a lone fitting one
_SENDS_CHOICE, _SENDS_ACTION = 'form="look" name="choice"', 'form="act" name="action"'
_ANY_TILE = 0  # in the template that serves every tile; the page puts the right one in


class SheetName(StrEnum):
    """These sheets can take the hand's place. Each is a partial of templates/play/sheets.html."""

    RESULT = "result"
    ONWARD = "onward"
    COVER = "cover"
    NEW_MATCH = "new_match"
    SETTINGS = "settings"
    KEYS = "keys"
    EDGES = "edges"
    UNSEEN = "unseen"
    LOG = "log"
    ASK_TIP = "ask_tip"
    ASK_UNDO = "ask_undo"
    PLAYERS = "players"
    PHRASES = "phrases"
    LEAVE = "leave"

    @classmethod
    def named(cls, name: str) -> "SheetName | None":
        """Return the sheet with this name, if it is one that a request may ask for."""
        unasked = cls.RESULT, cls.ONWARD, cls.COVER
        return cls(name) if name in list(cls) and name not in unasked else None


class ScreenOptions(NamedTuple):
    """These options are what a request adds to the stored position."""

    choice: str = ""
    sheet: SheetName | None = None
    tip: bool = False
    notice: str = ""
    first_new: int | None = None  # the index of the first event that the player has not seen
    first_new_note: int | None = None
    seen: Seen | None = None  # if given, it decides the two above
    is_returning: bool = False  # then all since the player's own last move is new
    is_arrival: bool = False  # at the table's plain address, as a whole page
    undone: bool = False
    uncovered: int | None = None  # the seat whose hand is asked for, on a shared device
    takes_focus: bool = True  # not on another page, or when the page refreshes by itself
    leads_home: bool = False  # The game has just ended, and its mode's own page has the result.
    origin: str = ""  # for links that are passed on


class Aids(NamedTuple):
    """The aids are the player's settings for how much the table does for them."""

    finds_self: bool = False
    picks_up: bool = False
    confirms: bool = False

    @classmethod
    def of(cls, player: Player) -> "Aids":
        return cls(player.finds_self, player.picks_up, player.confirm_moves)


class Selection(NamedTuple):
    choice: Choice | None = None
    lit: tuple[Placement, ...] = ()  # one for each slot, in reading order
    misfit: descriptions.Misfit | None = None
    tip: Move | None = None
    unaided: bool = False  # Find selv: nothing says what fits, or where

    @property
    def preview(self) -> Placement | None:
        return self.choice.preview if self.choice else None

    @property
    def is_plain(self) -> bool:
        """Tell whether choosing another tile would change only the slots and the prompt."""
        return not (self.tip or self.preview or (self.choice and self.choice.sixths))

    def marks(self, view: SeatView) -> dict[Cell, str]:
        """Return what is drawn on the table but cannot be tapped."""
        if view.to_move or self.misfit:
            return misfit_marks(self.misfit)
        return {p.cell: svg.slot(view, p) for p in self.lit}


def selection_for(
    view: SeatView, aids: Aids, options: ScreenOptions, tip: Move | None = None
) -> Selection:
    unaided = aids.finds_self and bool(view.table.tiles)  # The opening leaves nothing to find.
    choice = parse_choice(options.choice, view) if options.choice else None
    if tip and view.to_move and (options.tip or (choice and choice.is_advised)):
        return _tip_selection(view, tip, choice, aids)._replace(unaided=unaided)
    if not choice and aids.picks_up and not unaided and options.choice != NOTHING:
        fitting = fitting_tiles(view) if view.to_move else 0
        choice = Choice(heaviest(fitting)) if fitting.bit_count() == 1 else None
    if choice is None:
        return Selection(unaided=unaided)
    if choice.missed is not None:
        why = descriptions.misfit_at(view.table, choice.tile, choice.missed)
        return Selection(choice, misfit=why, unaided=unaided)
    if unaided or not (view.to_move or view.table.tiles):
        return Selection(choice, unaided=unaided)
    if lit := _slots_for(view, choice):
        return Selection(choice, lit)
    return Selection(choice, misfit=descriptions.misfit(view, choice.tile))


def _slots_for(view: SeatView, choice: Choice) -> tuple[Placement, ...]:
    if view.table.tiles:  # A tile can also be studied in another's turn.
        by_cell = {each.cell: each for each in view.table.placements(1 << choice.tile)}
        return tuple(by_cell[cell] for cell in sorted(by_cell))
    ways = [each for each in view.placements() if each.tile == choice.tile]
    # An opening lies as it is turned in the hand.
    return (choice.preview or ways[choice.sixths // 2 % len(ways)],) if ways else ()


def _tip_selection(view: SeatView, tip: Move, choice: Choice | None, aids: Aids) -> Selection:
    if not isinstance(tip, Placement):
        return Selection(tip=tip)
    if not choice or choice.tile != tip.tile:
        preview = tip if _needs_preview(view, tip, aids) else None
        choice = Choice(tip.tile, preview=preview, is_advised=True)
    return Selection(choice, (choice.preview or tip,), tip=tip)


def _needs_preview(view: SeatView, placement: Placement, aids: Aids) -> bool:
    return aids.confirms or (not view.events and len(view.ways_to_lie(placement)) > 1)


def slot_buttons(
    view: SeatView, selection: Selection, aids: Aids, focus: str, *, has_prompts: bool = False
) -> str:
    """Return the chosen tile's slots as buttons.

    Every fitting tile's slots follow in a <template>, so that a tap can light them at once. With
    `has_prompts`, it also holds the rest of that tap's answer, and the page then asks for none.
    """
    if not view.to_move:
        return ""
    choice = selection.choice
    if not selection.unaided:
        tiles = members(fitting_tiles(view))
        ready = "".join(_ready(view, Choice(tile), aids, has_prompts) for tile in tiles)
        return (_lit_buttons(view, choice, selection.lit, aids, focus) if choice else "") + ready
    if choice and not selection.tip:
        return _unmarked_buttons(view, choice.tile, aids, focus)  # These serve the next tile too.
    advised = _lit_buttons(view, choice, selection.lit, aids, focus) if choice else ""
    return advised + _template("any", _unmarked_buttons(view, _ANY_TILE, aids, ""))


def _ready(view: SeatView, choice: Choice, aids: Aids, has_prompt: bool) -> str:
    lit, answer = _slots_for(view, choice), ""
    if has_prompt:
        prompt = prompts.choice_prompt(view, choice.tile, len(lit))
        answer = f' data-prompt="{prompt}" data-turned="{choice.turned(view)}"'
    return _template(SPELLING[choice.tile], _lit_buttons(view, choice, lit, aids, ""), answer)


def _template(tile: str, buttons: str, attributes: str = "") -> str:
    return f'<template data-tile="{tile}"{attributes}>{buttons}</template>'


def _lit_buttons(
    view: SeatView, choice: Choice, lit: tuple[Placement, ...], aids: Aids, focus: str
) -> str:
    buttons = []
    for placement in lit:
        sends = f'{_SENDS_ACTION} value="{placement}"'
        if _needs_preview(view, placement, aids):
            sends = f'{_SENDS_CHOICE} value="{choice._replace(preview=placement)}"'
        attributes = f"{id_attributes(slot_id(placement.cell), focus)} {sends}"
        buttons.append(
            lit_slot_button(view, placement, attributes, drawn=placement != choice.preview)
        )
    return "".join(buttons)


def _unmarked_buttons(view: SeatView, tile: Tile, aids: Aids, focus: str) -> str:
    sends = f'{_SENDS_CHOICE} value="' if aids.confirms else f'{_SENDS_ACTION} value="try:'
    return "".join(
        unmarked_slot_button(
            view, cell, f'{id_attributes(slot_id(cell), focus)} {sends}{spell_attempt(tile, cell)}"'
        )
        for cell in sorted(view.table.slots)
    )


def id_attributes(element_id: str, focus: str) -> str:
    """Return an element's id attribute, and `autofocus` if it is to have the focus."""
    return f'id="{element_id}" autofocus' if focus == element_id else f'id="{element_id}"'


def slot_id(cell: Cell) -> str:
    return "slot_{}_{}".format(*coordinates(cell))
