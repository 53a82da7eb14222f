"""Putting a screen together."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.bots import LEVELS
from games.display import scoreboard
from games.display.board import board, misfit_marks
from games.display.choice import parse_choice
from games.display.cues import cues
from games.engine import Round, SeatView
from games.tables.occasions import Occasion, occasion_of
from games.tables.sitting import Sitting
from games.words.notices import Notice

from . import speech
from .asked import Asked, SheetName
from .controls import Controls, controls, next_control, slot_attributes
from .selection import Selection, advised, chosen
from .sheets import Sheet, sheet


class Frame(NamedTuple):
    """Which game this is."""

    id: int
    url: str
    version: int
    round_number: int
    caption: str
    letter_keys: bool
    occasion: Occasion | None


class Scene(NamedTuple):
    """What lies on the table and round it."""

    seats: SafeString
    board: SafeString
    log: SafeString
    pool_size: int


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
    """Pass `current` if the round is replayed already. Only the seat's view of it goes further."""
    view = (current or sitting.current_round()).view(sitting.seat.index)
    asked = asked or Asked()
    selection = _selection(sitting, view, asked)
    if asked.choice and not selection.choice:
        asked = asked._replace(notice=Notice.NOT_A_CHOICE)

    opened = asked.sheet or (SheetName.RESULT if view.end else None)
    focus = ("sheet-title" if opened else next_control(view, selection)) * asked.takes_focus
    frame, viewer = _frame(sitting), sitting.viewer
    prompt = speech.prompt(view, viewer, selection)
    offers = {
        "can_undo": any(event.seat == view.seat for event in view.events),
        "asks_before_help": bool(frame.occasion and frame.occasion.help_warning),
        "offers_new_match": not frame.occasion,
    }
    return Screen(
        frame,
        _scene(sitting, view, selection, asked, focus),
        None if opened else controls(view, selection, focus, **offers),
        sheet(opened, sitting, view) if opened else None,
        asked.notice.value if asked.notice else "",
        prompt,
        speech.announcement(view, viewer, asked, selection, prompt),
        focus,
    )


def _selection(sitting: Sitting, view: SeatView, asked: Asked) -> Selection:
    if asked.tip and (tip := sitting.tip):
        return advised(view, tip, sitting.player.confirm_moves)
    return chosen(view, parse_choice(asked.choice, view) if asked.choice else None)


def _frame(sitting: Sitting) -> Frame:
    game, occasion = sitting.game, occasion_of(sitting.seat)
    level = LEVELS[game.seating[-1].level].label
    return Frame(
        game.pk,
        game.get_absolute_url(),
        game.version,
        game.round_number,
        occasion.caption if occasion else f"Runde {game.round_number} · {level}",
        sitting.player.letter_keys,
        occasion,
    )


def _scene(
    sitting: Sitting, view: SeatView, selection: Selection, asked: Asked, focus: str
) -> Scene:
    viewer, confirm_moves = sitting.viewer, sitting.player.confirm_moves
    cued = cues(view.events, asked.first_new)
    drawn = board(
        view,
        lit=selection.lit,
        button=lambda placement: slot_attributes(view, placement, confirm_moves, focus),
        preview=selection.preview,
        marks=misfit_marks(selection.misfit),
        cues=cued,
    )
    return Scene(
        SafeString(scoreboard.seats(view, viewer, cued)),
        SafeString(drawn),
        SafeString(scoreboard.log_items(view, viewer, cued)),
        view.pool_size,
    )
