"""An exercise is a position to solve on the real table: in the guide, as a puzzle, or again.

A try is spelled as at the table, and lives in the request alone.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.safestring import SafeString

from games.display import scoreboard, svg
from games.display.board import board
from games.display.hand import Choice, parse_choice
from games.engine import Event, IllegalMove, Placement, SeatView, Table, parse_move
from games.engine.grid import Cell
from games.engine.scoring import NO_BONUS
from games.engine.tiles import BY_SPELLING, ROTATIONS, tile_set
from games.models import Player
from games.people import players
from games.play.controls import Hand, hand_of, next_control, tile_id
from games.play.selection import Aids, ScreenOptions, Selection, selection_for, slot_buttons
from games.play.speech import selection_prompt
from games.words import coaching
from games.words.names import COMPUTERS, Viewer

SHOW_SOLUTION = "solution"


def placement(text: str) -> Placement:
    move = parse_move(text)
    if not isinstance(move, Placement):
        raise IllegalMove(f"{text} is not a placement")
    return move


def staged(moves: str, hand: str = "") -> SeatView:
    """The view of a lone player who has laid `moves` and holds `hand`."""
    first, *others = map(placement, moves.split())
    if first.numbers not in ROTATIONS[first.tile]:
        raise IllegalMove(f"{first} is a mirror image")
    table = Table()
    table.open(first)
    events = [Event(0, first, sum(first.numbers), NO_BONUS)]
    for move in others:
        if move not in table.placements(table.unlaid):
            raise IllegalMove(f"{move} does not fit")
        bonus = table.bonus(move.cell)
        table.lay(move.tile, move.cell)
        events.append(Event(0, move, sum(move.numbers) + bonus.points, bonus))

    held = tile_set(BY_SPELLING[spelling] for spelling in hand.split())
    if held & ~table.unlaid:
        raise IllegalMove(f"the hand {hand} holds a tile that is on the table")
    return SeatView(
        seat=0,
        hand=held,
        table=table,
        turn=0,
        draws=0,
        hand_sizes=(held.bit_count(),),
        pool_size=0,
        scores=(sum(event.points for event in events),),
        carried=(0,),
        target=None,
        events=tuple(events),
        just_drawn=None,
        end=None,
        revealed=None,
    )


def event_of(view: SeatView, move: Placement) -> Event:
    return Event(view.seat, move, view.points(move), view.bonus(move))


class Task(ABC):
    """What is asked in a position, and what each legal try is told."""

    view: SeatView
    viewer: Viewer
    question: str
    unaided = False  # nothing says what fits, or where

    @abstractmethod
    def is_right(self, move: Placement) -> bool: ...

    @abstractmethod
    def why_right(self, move: Placement) -> str: ...

    @abstractmethod
    def why_wrong(self, move: Placement) -> str:
        """It must not give the solution away."""

    @property
    def solution(self) -> Placement:
        return next(filter(self.is_right, self.view.placements()))

    def sequel(self, move: Placement) -> list[str]:
        """How the round goes on after this move, where that is certain."""
        return []


class Answer(NamedTuple):
    """What one action in a task came to. With no action, or a senseless one, all is empty."""

    laid: Placement | None = None  # the right move, found or shown
    wrong: Placement | None = None  # a legal move, but not the one that is asked for
    missed: str = ""  # a try that did not fit, spelled as a choice
    is_given_up: bool = False
    verdict: str = ""

    @property
    def is_found(self) -> bool:
        return bool(self.laid) and not self.is_given_up

    @property
    def is_wrong(self) -> bool:
        return bool(self.wrong or self.missed)


def judge_answer(task: Task, action: str) -> Answer:
    if action == SHOW_SOLUTION:
        move = task.solution
        told = f"{coaching.solution(task.view, move)} {task.why_right(move)}"
        return Answer(move, is_given_up=True, verdict=told)
    choice = parse_choice(action.removeprefix("try:"), task.view)
    if not choice or not choice.preview:
        return Answer(missed=str(choice)) if choice and choice.missed is not None else Answer()
    move = choice.preview
    if task.is_right(move):
        return Answer(move, verdict=f"{coaching.WELL_DONE} {task.why_right(move)}")
    return Answer(wrong=move, verdict=f"{task.why_wrong(move)} {coaching.TRY_AGAIN}")


@transaction.atomic
def note_shown(player: Player, address: str) -> None:
    players.lock(player)
    today = timezone.localdate()
    player.shown_solutions.exclude(day=today).delete()
    player.shown_solutions.get_or_create(address=address, defaults={"day": today})


def was_shown_today(player: Player, address: str) -> bool:
    """Then the right move is no solving. On another day it is."""
    return player.shown_solutions.filter(address=address, day=timezone.localdate()).exists()


class Rival(NamedTuple):
    """With one opponent and an empty pool, every tile that is not seen is in that hand."""

    name: str
    view: SeatView
    studied: Choice | None  # the tile that is tapped, to see where it fits

    def buttons(self) -> SafeString:
        return hand_of(self.view, Selection(self.studied), "", big=False).buttons


class Exercise(NamedTuple):
    trial: Answer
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


def exercise_of(task: Task, trial: Answer, choice: str, player: Player | None) -> Exercise:
    view = task.view._replace(just_drawn=None)  # its label would tell which tile fits
    aids = Aids.of(player)._replace(picks_up=False) if player else Aids()
    aids = aids._replace(finds_self=aids.finds_self or task.unaided)
    choice = "" if trial.verdict else trial.missed or choice
    selection = selection_for(view, aids, ScreenOptions(choice))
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
    view: SeatView, trial: Answer, selection: Selection, rival: Rival | None
) -> dict[Cell, str]:
    if trial.wrong:
        return {trial.wrong.cell: svg.tile(*trial.wrong, "wrong")}
    if rival and rival.studied:
        threats = view.table.placements(1 << rival.studied.tile)
        return {p.cell: svg.slot(p.cell, view.points(p), view.bonus(p)) for p in threats}
    return selection.marks(view)


def _feedback(task: Task, view: SeatView, selection: Selection, rival: Rival | None) -> str:
    if selection.preview:
        return coaching.confirm(selection.preview)
    if selection.choice:
        return selection_prompt(view, task.viewer, selection)
    if rival and rival.studied:
        return coaching.rivals_tile(view, rival.name, rival.studied.tile)
    return task.question
