"""An exercise is a position to solve on the table: a drill, a puzzle or an own mistake.

An attempt is spelled like a move or a choice in a game, and is judged without being stored.
"""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.safestring import SafeString

from games.display import scoreboard, svg
from games.display.board import board, played_tile
from games.display.hand import Choice, parse_choice
from games.engine import Event, IllegalMove, Placement, SeatView, Table, parse_move
from games.engine.grid import Cell
from games.engine.scoring import NO_BONUS
from games.engine.tiles import BY_SPELLING, ROTATIONS, tile_set
from games.models import Player
from games.people import players
from games.play.controls import hand_of, next_control, tile_id
from games.play.selection import Aids, ScreenOptions, Selection, selection_for, slot_buttons
from games.play.speech import selection_prompt
from games.words import coaching
from games.words.names import COMPUTERS, Viewer
from games.words.terms import tile_name

SHOW_SOLUTION = "solution"


def placement(text: str) -> Placement:
    """Parse a move that must be a placement."""
    move = parse_move(text)
    if not isinstance(move, Placement):
        raise IllegalMove(f"{text} is not a placement")
    return move


def staged(moves: str, hand: str = "") -> SeatView:
    """Build the view of a lone player who has laid `moves` and holds `hand`."""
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
    """A task asks a question about a position, and explains why each legal move is right or not."""

    view: SeatView
    viewer: Viewer
    question: str
    unaided = False  # if true, nothing shows which tiles fit, or where
    rival: Placement | None = None  # the move that `why_right` compares with, and the table shows
    opens_on_rival = False  # if true, the question speaks of it too

    @abstractmethod
    def is_right(self, move: Placement) -> bool: ...

    @abstractmethod
    def why_right(self, move: Placement) -> str: ...

    @abstractmethod
    def why_wrong(self, move: Placement) -> str:
        """Explain the move's fault without giving the solution away."""

    @property
    def solution(self) -> Placement:
        return next(filter(self.is_right, self.view.placements()))

    def continuation(self, move: Placement) -> list[str]:
        """Describe how the round goes on after this move, where that is certain."""
        return []


class Answer(NamedTuple):
    """An answer is a judged attempt at a task. It is empty if no attempt could be read."""

    laid: Placement | None = None  # the right move, found or shown
    wrong: Placement | None = None  # a legal move, but not the one that is asked for
    misfit: str = ""  # an attempt that did not fit, spelled as a choice
    is_shown: bool = False  # the player asked for the solution
    feedback: str = ""

    @property
    def is_found(self) -> bool:
        return bool(self.laid) and not self.is_shown

    @property
    def is_wrong(self) -> bool:
        return bool(self.wrong or self.misfit)


def judge_answer(task: Task, action: str) -> Answer:
    if action == SHOW_SOLUTION:
        move = task.solution
        feedback = f"{coaching.solution(task.view, move)} {task.why_right(move)}"
        return Answer(move, is_shown=True, feedback=feedback)
    choice = parse_choice(action.removeprefix("try:"), task.view)
    if not choice or not choice.preview:
        return Answer(misfit=str(choice)) if choice and choice.missed is not None else Answer()
    move = choice.preview
    if task.is_right(move):
        return Answer(move, feedback=f"{coaching.WELL_DONE} {task.why_right(move)}")
    return Answer(wrong=move, feedback=f"{task.why_wrong(move)} {coaching.TRY_AGAIN}")


@transaction.atomic
def note_shown(player: Player, address: str) -> None:
    """Record that the player has seen the solution of the task at this address today."""
    players.lock(player)
    today = timezone.localdate()
    player.shown_solutions.exclude(day=today).delete()
    player.shown_solutions.get_or_create(address=address, defaults={"day": today})


def was_shown_today(player: Player, address: str) -> bool:
    """Tell whether the player saw the solution today, so that finding it does not count."""
    return player.shown_solutions.filter(address=address, day=timezone.localdate()).exists()


def exercise_context(
    task: Task, answer: Answer, choice: str, player: Player | None
) -> dict[str, Any]:
    """Return the values for templates/study/exercise.html. `choice` names the tapped tile."""
    view = task.view._replace(just_drawn=None)  # its label would tell which tile fits
    aids = Aids.of(player)._replace(picks_up=False) if player else Aids()
    aids = aids._replace(finds_self=aids.finds_self or task.unaided)
    choice = "" if answer.feedback else answer.misfit or choice
    selection = selection_for(view, aids, ScreenOptions(choice))
    focus = next_control(view, selection) if selection.choice else ""
    if answer.wrong:
        focus = tile_id(answer.wrong.tile)
    is_big = bool(player and player.big_tiles)
    context = {
        "answer": answer,
        "seats": SafeString(_seats(task, player) if view.players > 1 and not task.unaided else ""),
        "players": view.players,
        "pool_size": view.pool_size,
        "is_big": is_big,
        "is_unaided": selection.unaided,
        "focus": focus,
        "hand": None,
        "opponents_tiles": "",
    }
    # The camera shows these cells, so they must not tell more about what fits than the task does.
    reach = [c for c, fits in view.table.slots.items() if selection.unaided or fits & view.hand]
    if answer.laid:
        return context | {
            "feedback": answer.feedback,
            "board": SafeString(_solved_board(view, answer.laid, task.rival, reach)),
            "covered_rival": SafeString(_covered_rival(answer.laid, task.rival)),
            "continuation": task.continuation(answer.laid),
        }

    studied = None  # the opponent's tile that is tapped, to see where it fits
    if view.players == 2 and not view.pool_size:  # the opponent then holds every unseen tile
        theirs = view._replace(hand=view.unseen)
        studied = parse_choice(choice, theirs)
        context["opponent"] = task.viewer.names[1 - view.seat]
        context["opponents_tiles"] = hand_of(theirs, Selection(studied), "", big=False).buttons
    buttons = slot_buttons(view, selection, aids, focus)
    marks = _marks(task, view, answer, selection, studied)
    table = board(view, buttons=buttons, preview=selection.preview, marks=marks, reach=reach)
    return context | {
        "feedback": answer.feedback or _prompt(task, view, selection, studied),
        "board": SafeString(table),
        "hand": hand_of(view, selection, focus, big=is_big),
    }


def _seats(task: Task, player: Player | None) -> str:
    view = task.view
    faces = [scoreboard.face(name, None, name in COMPUTERS) for name in task.viewer.names]
    faces[view.seat] = scoreboard.face("", (player or Player()).portrait, is_computer=False)
    return scoreboard.seats(view, task.viewer, faces, ())


def _solved_board(
    view: SeatView, move: Placement, rival: Placement | None, reach: list[Cell]
) -> str:
    after = view._replace(table=view.table_after(move), events=(*view.events, event_of(view, move)))
    marks = {} if view.bonus(move).is_shape else {move.cell: svg.tile(*move, "better")}
    if rival and rival.cell != move.cell:
        # An empty mark makes the camera keep a bonus in view together with its rival.
        marks = {move.cell: "", **marks, rival.cell: played_tile(rival)}
    return board(after, marks=marks, first_new=len(view.events), reach=reach)


def _covered_rival(move: Placement, rival: Placement | None) -> str:
    """Draw the rival by itself if the table cannot show it, since the move lies in its slot."""
    if rival is None or rival.cell != move.cell:
        return ""
    return svg.loose_tile(rival.tile, svg.sixths_to_fit(rival), tile_name(rival.tile))


def _marks(
    task: Task, view: SeatView, answer: Answer, selection: Selection, studied: Choice | None
) -> dict[Cell, str]:
    if answer.wrong:
        return {answer.wrong.cell: svg.tile(*answer.wrong, "wrong")}
    if studied:
        threats = view.table.placements(1 << studied.tile)
        return {p.cell: svg.slot(view, p) for p in threats}
    if task.rival and task.opens_on_rival and not selection.choice:
        return {task.rival.cell: played_tile(task.rival)}
    return selection.marks(view)


def _prompt(task: Task, view: SeatView, selection: Selection, studied: Choice | None) -> str:
    if selection.preview:
        return coaching.confirm(selection.preview)
    if selection.choice:
        return selection_prompt(view, task.viewer, selection)
    if studied:
        return coaching.rivals_tile(view, task.viewer.names[1 - view.seat], studied.tile)
    return task.question
