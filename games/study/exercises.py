"""A position to solve on the real table: in the guide, as a puzzle, or as a second try.

A try is spelled as at the table, and lives in the request alone.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games.display.hand import parse_choice
from games.engine import Event, Placement, SeatView
from games.models import Player
from games.people import players
from games.words import tasks
from games.words.viewer import Viewer

SHOW_SOLUTION = "solution"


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


class Trial(NamedTuple):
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


def trial_of(task: Task, action: str) -> Trial:
    if action == SHOW_SOLUTION:
        move = task.solution
        told = f"{tasks.solution(task.view, move)} {task.why_right(move)}"
        return Trial(move, is_given_up=True, verdict=told)
    choice = parse_choice(action.removeprefix("try:"), task.view)
    if not choice or not choice.preview:
        return Trial(missed=str(choice)) if choice and choice.missed is not None else Trial()
    move = choice.preview
    if task.is_right(move):
        return Trial(move, verdict=f"{tasks.WELL_DONE} {task.why_right(move)}")
    return Trial(wrong=move, verdict=f"{task.why_wrong(move)} {tasks.TRY_AGAIN}")


@transaction.atomic
def note_shown(player: Player, address: str) -> None:
    players.hold(player)
    today = timezone.localdate()
    player.shown_solutions.exclude(day=today).delete()
    player.shown_solutions.get_or_create(address=address, defaults={"day": today})


def was_shown_today(player: Player, address: str) -> bool:
    """Then the right move is no solving. On another day it is."""
    return player.shown_solutions.filter(address=address, day=timezone.localdate()).exists()
