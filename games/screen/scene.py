"""What lies on the table and round it."""

import json
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display import scoreboard
from games.display.beats import beats, first_played
from games.display.board import board
from games.display.hand import hand_picture
from games.display.portraits import PORTRAITS
from games.engine import DRAW, Round, SeatView
from games.engine.tiles import Tile
from games.tables.sitting import Sitting
from games.words.notes import Remark

from .asked import Asked
from .selection import Aids, Selection, slot_buttons


class Scene(NamedTuple):
    seats: SafeString
    board: SafeString
    log: SafeString
    players: int
    pool_size: int
    is_over: bool
    beats: SafeString  # JSON, fit for an attribute in single quotes


class Glimpse(NamedTuple):
    """The little that a player may know beyond the seat's view."""

    drawn: dict[int, Tile]  # the seat's own draws, by event
    open_hands: list[tuple[str, SafeString]]


def glimpse(sitting: Sitting, current: Round) -> Glimpse:
    own = sitting.seat
    draws = [(index, e.seat) for index, e in enumerate(current.events) if e.move is DRAW]
    in_order = zip(draws, current.deal.pool, strict=False)
    others = [seat for seat in sitting.held if seat is not own] if sitting.game.open_hands else []
    return Glimpse(
        {index: tile for (index, seat), tile in in_order if seat == own.index},
        [(seat.name, SafeString(hand_picture(current.view(seat.index).hand))) for seat in others],
    )


def faces_at(sitting: Sitting) -> list[str]:
    """A visitor borrows an animal that nobody at the table has."""
    seating, faces = sitting.game.seating, []
    chosen = {seat.player_id: seat.portrait for seat in seating if seat.player_id}
    chosen[sitting.player.pk] = sitting.player.portrait
    spare = iter([each for each in PORTRAITS if each not in chosen.values()])
    for seat in seating:
        portrait = (chosen.pop(seat.player_id, None) or next(spare)) if seat.player_id else None
        faces.append(scoreboard.face(seat.name, portrait, bool(seat.level)))
    return faces


def scene(
    sitting: Sitting,
    view: SeatView,
    selection: Selection,
    asked: Asked,
    focus: str,
    remarks: Sequence[Remark],
    drawn: dict[int, Tile],
) -> Scene:
    viewer, faces, first_new = sitting.viewer, faces_at(sitting), asked.first_new
    remarks = [each for each in remarks if each.round_number == sitting.round_number]
    shows_reach = view.to_move and not selection.unaided
    table = board(
        view,
        buttons=slot_buttons(view, selection, Aids.of(sitting.player), focus),
        preview=selection.preview,
        marks=selection.marks(view),
        first_new=None if first_new is None else first_played(view, first_new),
        faces=faces,
        reach=[each.cell for each in view.placements()] if shows_reach else None,
    )
    played = [] if first_new is None else beats(view, viewer, first_new, drawn)
    log = scoreboard.log_items(view, viewer, remarks, first_new, was_away=asked.is_returning)
    return Scene(
        SafeString(scoreboard.seats(view, viewer, faces, _unheard(remarks, asked))),
        SafeString(table),
        SafeString(log),
        view.players,
        view.pool_size,
        bool(view.end),
        _in_single_quotes(played) if played else SafeString(""),
    )


def _unheard(remarks: Sequence[Remark], asked: Asked) -> Sequence[Remark]:
    """A phrase lies over its speaker's rack, so it shows there once. The log keeps it."""
    if asked.first_new_remark is None:
        return remarks if asked.is_returning else ()
    return remarks[asked.first_new_remark :]


def _in_single_quotes(value: object) -> SafeString:
    """Double quotes are left alone, since they are half of the text."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return SafeString(escape(text, quote=False).replace("'", "&#x27;"))
