"""Putting a screen together."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display import scoreboard
from games.display.board import board
from games.display.choice import parse_choice
from games.display.cues import cues
from games.display.hand import hand_picture
from games.engine import Round, SeatView
from games.tables.remarks import remarks_since
from games.tables.sitting import Sitting
from games.words.notes import Remark
from games.words.notices import Notice

from . import speech
from .asked import Asked, Seen, SheetName
from .controls import Controls, controls, next_control, slot_attributes
from .frame import Frame, frame
from .selection import Selection, advised, chosen
from .sheets import Sheet, sheet


class Scene(NamedTuple):
    """What lies on the table and round it."""

    seats: SafeString
    board: SafeString
    log: SafeString
    pool_size: int
    open_hands: list[tuple[str, SafeString]]


class Screen(NamedTuple):
    frame: Frame
    scene: Scene
    controls: Controls | None  # these, or a sheet
    sheet: Sheet | None
    notice: str
    prompt: str
    announcement: str
    focus: str  # an element's id


def screen_of(sitting: Sitting, asked: Asked | None = None, current: Round | None = None) -> Screen:
    """Pass `current` if the round is replayed already. Only a seat's view of it goes further."""
    current, asked = current or sitting.current_round(), asked or Asked(takes_focus=False)
    view = current.view(sitting.seat.index)
    is_covered = _needs_cover(sitting, view, asked)
    if is_covered:
        view = view._replace(hand=0, just_drawn=None)
        asked = asked._replace(choice="", tip=False)
    selection = _selection(sitting, view, asked)
    if asked.choice and not selection.choice and asked.takes_focus:
        asked = asked._replace(notice=Notice.NOT_A_CHOICE)

    remarks = remarks_since(sitting.game, sitting.round_number)
    seen = Seen(sitting.round_number, len(view.events), len(remarks))
    asked = _with_news(asked, view, seen)
    opened = asked.sheet or (
        SheetName.RESULT if view.end else SheetName.COVER if is_covered else None
    )
    focus = ("sheet-title" if opened else next_control(view, selection)) * asked.takes_focus
    show = "tip" if selection.tip else asked.sheet or ""
    choice = "" if show else str(selection.choice or "")
    framed = frame(sitting, seen, choice, show, is_covered)
    prompt = speech.prompt(sitting, view, selection, is_covered)
    return Screen(
        framed,
        _scene(sitting, view, selection, asked, focus, remarks, _open_hands(sitting, current)),
        None if opened else controls(sitting, view, selection, focus, framed.occasion),
        sheet(opened, sitting, view, remarks, asked.origin) if opened else None,
        asked.notice.value if asked.notice else "",
        prompt,
        speech.announcement(view, sitting.viewer, asked, selection, remarks, prompt),
        focus,
    )


def _needs_cover(sitting: Sitting, view: SeatView, asked: Asked) -> bool:
    hides_hands = sitting.is_shared and not sitting.game.open_hands and not view.end
    return hides_hands and asked.uncovered != view.seat


def _open_hands(sitting: Sitting, current: Round) -> list[tuple[str, SafeString]]:
    if not sitting.game.open_hands:
        return []
    return [
        (seat.name, SafeString(hand_picture(current.view(seat.index).hand)))
        for seat in sitting.held
        if seat is not sitting.seat
    ]


def _selection(sitting: Sitting, view: SeatView, asked: Asked) -> Selection:
    if asked.tip and not view.end and (tip := sitting.tip):
        return advised(view, tip, sitting.player.confirm_moves)
    return chosen(view, parse_choice(asked.choice, view) if asked.choice else None)


def _with_news(asked: Asked, view: SeatView, now: Seen) -> Asked:
    """Works out which moves and remarks are new to the player."""
    if asked.is_returning:
        own = [index for index, event in enumerate(view.events) if event.seat == view.seat]
        return asked._replace(first_new=own[-1] + 1 if own else 0)
    if asked.seen is None:
        return asked
    before = asked.seen if asked.seen.round_number == now.round_number else Seen(0, 0, 0)
    first_new = before.moves if before.moves < now.moves else None
    return asked._replace(first_new=first_new, first_new_remark=before.remarks)


def _scene(
    sitting: Sitting,
    view: SeatView,
    selection: Selection,
    asked: Asked,
    focus: str,
    remarks: list[Remark],
    open_hands: list[tuple[str, SafeString]],
) -> Scene:
    viewer, confirm_moves = sitting.viewer, sitting.player.confirm_moves
    cued = cues(view.events, asked.first_new)
    drawn = board(
        view,
        lit=selection.lit if view.to_move else (),
        button=lambda placement: slot_attributes(view, placement, confirm_moves, focus),
        preview=selection.preview,
        marks=selection.marks(view),
        cues=cued,
    )
    remarks = [each for each in remarks if each.round_number == sitting.round_number]
    missed_from = asked.first_new if asked.is_returning else None
    return Scene(
        SafeString(scoreboard.seats(view, viewer, cued, remarks)),
        SafeString(drawn),
        SafeString(scoreboard.log_items(view, viewer, cued, remarks, missed_from)),
        view.pool_size,
        open_hands,
    )
