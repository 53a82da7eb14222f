"""The page on which one task is solved. As at the table, `choice` looks and `action` tries."""

from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render

from games.people.visitors import Request, ensure_player
from games.screen.exercise import exercise_of
from games.screen.frame import edition
from games.screen.setup import InForce
from games.study import exercises
from games.study.exercises import SHOW_SOLUTION, Task, Trial
from games.words import tasks

from .http import go_to


class Signpost(NamedTuple):
    label: str
    address: str


class Setting(NamedTuple):
    """What surrounds the task."""

    title: str
    subtitle: str
    onward: Signpost  # once it is solved
    back: Signpost
    keeps_tries: bool = True
    series: str = ""
    in_force: InForce | None = None
    play_on: str = ""  # the address that makes a practice game of the move


def sent(request: Request, field: str) -> str:
    return (request.POST if request.method == "POST" else request.GET).get(field, "")


def kept_trial(request: Request, task: Task) -> tuple[Trial, bool]:
    """The request's try, and whether it counts. One that is posted makes the visitor a player."""
    trial = exercises.trial_of(task, sent(request, "action"))
    player = request.player
    if trial.is_found and player and exercises.was_shown_today(player, request.path):
        return trial._replace(verdict=f"{trial.verdict} {tasks.SHOWN_TODAY}"), False
    if request.method != "POST" or not (trial.laid or trial.is_wrong):
        return trial, False
    player = ensure_player(request)
    if trial.is_given_up:
        exercises.note_shown(player, request.path)
    return trial, True


def show(request: Request, task: Task, trial: Trial, setting: Setting) -> HttpResponse:
    is_plain_post = request.method == "POST" and not request.htmx
    is_outdated = request.htmx and request.headers.get("X-Edition") != edition()
    if is_plain_post or is_outdated:
        query = {"action": sent(request, "action")} if trial.laid or trial.is_wrong else {}
        query |= {"serie": setting.series} if setting.series else {}
        return go_to(request, request.path, query=query)
    context = {
        "exercise": exercise_of(task, trial, sent(request, "choice"), request.player),
        "setting": setting,
        "show_solution": SHOW_SOLUTION,
        "edition": edition(),
        "is_swap": bool(request.htmx),
    }
    return render(request, "study/exercise.html" + "#swap" * bool(request.htmx), context)
