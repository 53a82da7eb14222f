"""The screen's prompt is chosen here, with Ida's remark and what a screen reader hears."""

from collections.abc import Sequence

from games.engine import End, Placement, SeatView
from games.models import Game
from games.tables.modes import ModeLabels
from games.tables.point_of_view import PointOfView
from games.tables.solo import wins_against_ida
from games.words import coaching, ida, narration, prompts, tablemates
from games.words.names import Viewer, isolated
from games.words.tablemates import LogNote, note_text
from games.words.terms import tile_name

from .selection import ScreenOptions, Selection


def prompt(pov: PointOfView, view: SeatView, selection: Selection, is_covered: bool) -> str:
    viewer = pov.viewer
    if view.end:
        return f"{narration.ending(view, viewer)}."
    if is_covered:
        return f"{cover_title(pov)}."
    return selection_prompt(view, viewer, selection)


def cover_title(pov: PointOfView) -> str:
    game = pov.game
    if game.turn is None or pov.has_turn:
        return tablemates.hand_over(pov.seat.label)
    return tablemates.waiting_for(game.seat_list[game.turn].label)


def selection_prompt(view: SeatView, viewer: Viewer, selection: Selection) -> str:
    choice, lit, misfit, tip, unaided = selection
    if tip:
        return f"Tip: {coaching.tip_reason(view, tip, viewer)}"
    if misfit:
        return misfit.reason
    if unaided and not selection.preview:
        return prompts.unaided_prompt(view, viewer, choice.tile if choice else None)
    if choice and view.to_move:
        return prompts.choice_prompt(view, choice.tile, len(lit), choice.preview)
    if choice and lit:
        return prompts.waiting_prompt(view, viewer, choice.tile, len(lit))
    return prompts.turn_prompt(view, viewer)


def idas_seat(game: Game) -> int | None:
    """Return Ida's seat if she is company there. Among people she keeps quiet."""
    computers = (seat.index for seat in game.seat_list if seat.level)
    return None if game.is_together else next(computers, None)


def idas_remark(
    pov: PointOfView,
    view: SeatView,
    options: ScreenOptions,
    labels: ModeLabels | None,
    *,
    is_untouched: bool,
) -> ida.Remark | None:
    """Return what Ida says to someone who plays alone, once, as they first see its moves."""
    her_seat = idas_seat(pov.game)
    if her_seat is None or view.end or options.sheet or (since := options.first_new) is None:
        return None
    if is_untouched and labels and labels.hello:
        return ida.Remark(labels.hello, "ida")
    if is_untouched:
        return ida.Remark(ida.hello(isolated(pov.player.name), wins_against_ida(pov.player)), "ida")
    new = [each for each in ida.remarks(view, her_seat) if (each.move or 0) >= since]
    return new[-1] if new else None


def announcement(
    view: SeatView,
    viewer: Viewer,
    options: ScreenOptions,
    selection: Selection,
    notes: Sequence[LogNote],
    prompt_text: str,
) -> str:
    said = [options.notice] if options.notice else []
    if options.undone:
        said.append("Din seneste tur er fortrudt.")
    if options.first_new is not None:
        new = narration.log(view.events, viewer, options.first_new)
        said += [f"{line.text}." for line in (*new, *narration.closing(view, viewer))]
        said += filter(None, [narration.last_tile_warning(view, viewer)])
    if options.first_new_note is not None:
        said += [f"{note_text(each, viewer)}." for each in notes[options.first_new_note :]]
    if not options.takes_focus and options.first_new is None:
        return " ".join(said)  # The page refreshed by itself, so the prompt is no news.
    if isinstance(selection.tip, Placement):
        said.append(f"Læg {tile_name(selection.tip.tile)}.")
    is_in_the_log = view.end is End.OUT and options.first_new is not None
    if not is_in_the_log and (not options.sheet or not options.takes_focus):
        said.append(prompt_text)
    return " ".join(said)
