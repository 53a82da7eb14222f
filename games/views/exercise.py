"""The page on which one task is solved. GET looks, and POST is a try that is kept."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from games.models import Player
from games.people.visitors import Request
from games.screen.setup import InForce
from games.study.exercises import SHOW_SOLUTION, Exercise, Task
from games.words import tasks


class Link(NamedTuple):
    label: str
    address: str


class Setting(NamedTuple):
    """What surrounds the task."""

    title: str
    subtitle: str
    onward: Link  # once it is solved
    back: Link
    keeps_tries: bool = True
    series: str = ""
    in_force: InForce | None = None


def sent(request: Request, field: str) -> str:
    return (request.POST if request.method == "POST" else request.GET).get(field, "")


def exercise_in(request: Request, task: Task, player: Player | None) -> Exercise:
    return Exercise(
        task,
        sent(request, "valg"),
        looks='form="look"',
        tries='form="act"',
        confirms=bool(player and player.confirm_moves),
    )


def show(
    request: Request, exercise: Exercise, setting: Setting, player: Player | None
) -> HttpResponse:
    if request.method == "POST" and not request.htmx:
        query = {"valg": exercise.asked} if exercise.laid or exercise.is_wrong else {}
        query |= {"serie": setting.series} if setting.series else {}
        return HttpResponseRedirect(f"{request.path}?{urlencode(query)}", status=303)
    task = exercise.task
    context = {
        "exercise": exercise,
        "setting": setting,
        "situation": "" if task.unaided else tasks.situation(task.view, task.viewer),
        "show_solution": SHOW_SOLUTION,
        "big_tiles": player and player.big_tiles,
    }
    return render(request, "puzzles/exercise.html", context)
