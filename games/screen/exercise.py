"""What templates/study/exercise.html shows: a task, with the table's own hand and slots."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.display import scoreboard, svg
from games.display.board import board
from games.display.hand import Choice, parse_choice
from games.engine import Placement, SeatView
from games.engine.grid import Cell
from games.models import Player
from games.study.exercises import Task, Trial, event_of
from games.words import tasks
from games.words.viewer import COMPUTERS

from .asked import Asked
from .controls import Hand, hand_of, next_control, tile_id
from .selection import Aids, Selection, selection_for, slot_buttons
from .speech import selection_prompt


class Rival(NamedTuple):
    """With one opponent and an empty pool, every tile that is not seen is in that hand."""

    name: str
    view: SeatView
    studied: Choice | None  # the tile that is tapped, to see where it fits

    def buttons(self) -> SafeString:
        return hand_of(self.view, Selection(self.studied), "", big=False).buttons


class Exercise(NamedTuple):
    trial: Trial
    feedback: str
    board: SafeString
    seats: SafeString  # empty where the score is no part of the task
    players: int
    pool_size: int
    hand: Hand | None  # None once the right move is laid
    rival: Rival | None
    sequel: list[str]
    is_big: bool
    is_unaided: bool
    focus: str


def exercise_of(task: Task, trial: Trial, choice: str, player: Player | None) -> Exercise:
    view = task.view._replace(just_drawn=None)  # its label would tell which tile fits
    aids = Aids.of(player)._replace(picks_up=False) if player else Aids()
    aids = aids._replace(finds_self=aids.finds_self or task.unaided)
    choice = "" if trial.verdict else trial.missed or choice
    selection = selection_for(view, aids, Asked(choice))
    rival = None if trial.laid else _rival(task, view, choice)
    focus = next_control(view, selection) if selection.choice else ""
    if trial.wrong:
        focus = tile_id(trial.wrong.tile)
    # For the camera: where a tile may go, without telling more than the task does.
    reach = [c for c, fits in view.table.slots.items() if selection.unaided or fits & view.hand]
    if trial.laid:
        table = _solved(view, trial.laid, reach)
    else:
        table = board(
            view,
            buttons=slot_buttons(view, selection, aids, focus),
            preview=selection.preview,
            marks=_marks(view, trial, selection, rival),
            reach=reach,
        )
    is_big = bool(player and player.big_tiles)
    return Exercise(
        trial,
        trial.verdict or _feedback(task, view, selection, rival),
        SafeString(table),
        SafeString(_seats(task, player) if view.players > 1 and not task.unaided else ""),
        view.players,
        view.pool_size,
        None if trial.laid else hand_of(view, selection, focus, big=is_big),
        rival,
        task.sequel(trial.laid) if trial.laid else [],
        is_big,
        selection.unaided,
        focus,
    )


def _rival(task: Task, view: SeatView, choice: str) -> Rival | None:
    if view.players != 2 or view.pool_size:
        return None
    theirs = view._replace(hand=view.unseen)
    return Rival(task.viewer.names[1 - view.seat], theirs, parse_choice(choice, theirs))


def _seats(task: Task, player: Player | None) -> str:
    view = task.view
    faces = [scoreboard.face(name, None, name in COMPUTERS) for name in task.viewer.names]
    faces[view.seat] = scoreboard.face("", (player or Player()).portrait, is_computer=False)
    return scoreboard.seats(view, task.viewer, faces, ())


def _solved(view: SeatView, move: Placement, reach: list[Cell]) -> str:
    after = view._replace(table=view.table_after(move), events=(*view.events, event_of(view, move)))
    marks = {} if view.bonus(move).is_shape else {move.cell: svg.tile(*move, "better")}
    return board(after, marks=marks, first_new=len(view.events), reach=reach)


def _marks(
    view: SeatView, trial: Trial, selection: Selection, rival: Rival | None
) -> dict[Cell, str]:
    if trial.wrong:
        return {trial.wrong.cell: svg.tile(*trial.wrong, "wrong")}
    if rival and rival.studied:
        threats = view.table.placements(1 << rival.studied.tile)
        return {p.cell: svg.slot(p.cell, view.points(p), view.bonus(p)) for p in threats}
    return selection.marks(view)


def _feedback(task: Task, view: SeatView, selection: Selection, rival: Rival | None) -> str:
    if selection.preview:
        return tasks.confirm(selection.preview)
    if selection.choice:
        return selection_prompt(view, task.viewer, selection)
    if rival and rival.studied:
        return tasks.rivals_tile(view, rival.name, rival.studied.tile)
    return task.question
