"""What the screen says: its prompt, and what a screen reader hears after a swap."""

from collections.abc import Sequence

from games.engine import End, Placement, SeatView
from games.tables.sitting import Sitting
from games.words import company, narration, prompts, reasons
from games.words.notes import Remark, remark_text
from games.words.terms import tile_name
from games.words.viewer import Viewer

from .asked import Asked
from .selection import Selection


def prompt(sitting: Sitting, view: SeatView, selection: Selection, is_covered: bool) -> str:
    viewer = sitting.viewer
    if view.end:
        return f"{narration.ending(view, viewer)}."
    if is_covered:
        return f"{cover_title(sitting)}."
    return selection_prompt(view, viewer, selection)


def cover_title(sitting: Sitting) -> str:
    game = sitting.game
    if game.turn is None or sitting.has_turn:
        return company.hand_over(sitting.seat.label)
    return company.waiting_for(game.seating[game.turn].label)


def selection_prompt(view: SeatView, viewer: Viewer, selection: Selection) -> str:
    choice, lit, misfit, tip, unaided = selection
    if tip:
        return f"Tip: {reasons.tip_reason(view, tip, viewer)}"
    if misfit:
        return misfit.reason
    if unaided and not selection.preview:
        return prompts.unaided_prompt(view, viewer, choice.tile if choice else None)
    if choice and view.to_move:
        return prompts.choice_prompt(view, choice.tile, len(lit), choice.preview)
    if choice and lit:
        return prompts.study_prompt(view, viewer, choice.tile, len(lit))
    return prompts.turn_prompt(view, viewer)


def announcement(
    view: SeatView,
    viewer: Viewer,
    asked: Asked,
    selection: Selection,
    remarks: Sequence[Remark],
    prompted: str,
) -> str:
    said = [asked.notice] if asked.notice else []
    if asked.undone:
        said.append("Din seneste tur er fortrudt.")
    if asked.first_new is not None:
        lines = [*narration.log(view.events, viewer), *narration.closing(view, viewer)]
        said += [f"{line.text}." for line in lines if line.last_event >= asked.first_new]
        said += filter(None, [narration.last_tile_warning(view, viewer)])
    if asked.first_new_remark is not None:
        said += [f"{remark_text(each, viewer)}." for each in remarks[asked.first_new_remark :]]
    if not asked.takes_focus and asked.first_new is None:
        return " ".join(said)  # the page asked by itself, and the prompt is no news
    if isinstance(selection.tip, Placement):
        said.append(f"Læg {tile_name(selection.tip.tile)}.")
    is_in_the_log = view.end is End.OUT and asked.first_new is not None
    if not is_in_the_log and (not asked.sheet or not asked.takes_focus):
        said.append(prompted)
    return " ".join(said)
