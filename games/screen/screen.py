"""What templates/play/game.html shows, put together."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display.hand import hand_picture
from games.engine import Round, SeatView
from games.tables.actions import Seen
from games.tables.sitting import Sitting
from games.tables.solo import resumable_from
from games.tables.teaching import lessons_at
from games.words.notices import Notice

from . import speech
from .asked import NOTHING, Asked, SheetName
from .controls import Controls, controls, next_control
from .frame import Frame, frame
from .scene import Glimpse, Scene, glimpse, scene
from .selection import Aids, selection_for
from .sheets import Sheet, sheet


class Speech(NamedTuple):
    notice: str
    prompt: str
    lessons: list[str]
    announcement: str
    offers_resume: bool  # of a match that was just given up for this one


class Screen(NamedTuple):
    frame: Frame
    scene: Scene
    speech: Speech
    controls: Controls | None  # these, or a sheet
    sheet: Sheet | None
    resting_hand: SafeString  # stands in for the controls while a sheet waits for its move
    open_hands: list[tuple[str, SafeString]]
    focus: str  # an element's id


def screen_of(sitting: Sitting, asked: Asked | None = None, current: Round | None = None) -> Screen:
    """Pass `current` if the round is replayed already. Only a seat's view of it goes further."""
    current, asked = current or sitting.current_round(), asked or Asked(takes_focus=False)
    view, extra = current.view(sitting.seat.index), glimpse(sitting, current)
    is_covered = _needs_cover(sitting, view, asked)
    if is_covered:
        view, extra = view._replace(hand=0, just_drawn=None), Glimpse({}, [])
        asked = asked._replace(choice=NOTHING, tip=False)
    selection = selection_for(view, Aids.of(sitting.player), asked, sitting.tip)
    if asked.choice not in ("", NOTHING) and not selection.choice and asked.takes_focus:
        asked = asked._replace(notice=Notice.NOT_A_CHOICE)

    remarks = sitting.remarks()
    seen = Seen(sitting.round_number, len(view.events), len(remarks))
    asked = _with_news(asked, view, seen)
    opened = asked.sheet or (
        SheetName.RESULT if view.end else SheetName.COVER if is_covered else None
    )
    if opened:
        selection = selection._replace(choice=None, lit=())
    focus = ("sheet-title" if opened else next_control(view, selection)) * asked.takes_focus
    show = "tip" if selection.tip and not selection.choice else asked.sheet or ""
    framed = frame(sitting, seen, str(selection.choice or ""), show, is_covered)
    prompt = speech.prompt(sitting, view, selection, is_covered)
    lessons = [] if asked.sheet else list(lessons_at(sitting, view).values())
    said = speech.announcement(view, sitting.viewer, asked, selection, remarks, prompt)
    is_new = asked.first_new is not None  # or a lesson would be read aloud at every look
    shown = scene(sitting, view, selection, asked, focus, remarks, extra.drawn)
    return Screen(
        framed,
        shown,
        Speech(
            asked.notice,
            prompt,
            lessons,
            " ".join([said, *lessons * is_new]),
            offers_resume=_is_untouched(view, seen) and resumable_from(sitting.game) is not None,
        ),
        None if opened else controls(sitting, view, selection, focus, framed.occasion),
        sheet(opened, sitting, view, remarks, asked.origin) if opened else None,
        SafeString(hand_picture(view.hand) if opened and shown.beats else ""),
        extra.open_hands,
        focus,
    )


def _needs_cover(sitting: Sitting, view: SeatView, asked: Asked) -> bool:
    hides_hands = sitting.is_shared and not sitting.game.open_hands and not view.end
    return hides_hands and asked.uncovered != view.seat


def _is_untouched(view: SeatView, now: Seen) -> bool:
    return now.round_number == 1 and all(event.seat != view.seat for event in view.events)


def _with_news(asked: Asked, view: SeatView, now: Seen) -> Asked:
    """Works out which moves and remarks are new to the player."""
    if asked.seen is not None:
        if asked.seen.round_number != now.round_number:
            return asked._replace(first_new=0, first_new_remark=0)
        first_new = asked.seen.moves if asked.seen.moves < now.moves else None
        return asked._replace(first_new=first_new, first_new_remark=asked.seen.remarks)
    if asked.is_returning or (not asked.takes_focus and _is_untouched(view, now)):
        own = [index for index, event in enumerate(view.events) if event.seat == view.seat]
        return asked._replace(first_new=own[-1] + 1 if own else 0)
    return asked
