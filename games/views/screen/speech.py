"""What the screen says: its prompt, and what a screen reader hears after a swap."""

from games.engine import Placement, SeatView
from games.words import narration, prompts, reasons
from games.words.terms import tile_name
from games.words.viewer import Viewer

from .asked import Asked
from .selection import Selection


def prompt(view: SeatView, viewer: Viewer, selection: Selection) -> str:
    choice, lit, misfit, tip = selection
    if view.end:
        return f"{narration.ending(view, viewer)}."
    if tip:
        return f"Tip: {reasons.tip_reason(view, tip, viewer)}"
    if misfit:
        return misfit.reason
    if choice:
        return prompts.choice_prompt(view, choice.tile, len(lit), choice.preview)
    return prompts.turn_prompt(view)


def announcement(
    view: SeatView, viewer: Viewer, asked: Asked, selection: Selection, prompted: str
) -> str:
    said = [asked.notice.value] if asked.notice else []
    if asked.undone:
        said.append("Trækket er fortrudt.")
    if asked.first_new is not None:
        lines = narration.log(view.events, viewer)
        said += [f"{line.text}." for line in lines if line.last_event >= asked.first_new]
    if isinstance(selection.tip, Placement):
        said.append(f"Læg {tile_name(selection.tip.tile)}.")
    if not asked.sheet:
        said.append(prompted)
    return " ".join(said)
