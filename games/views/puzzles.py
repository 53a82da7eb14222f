"""The shipped puzzles. A visitor becomes a player with the first try, never by looking."""

from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.people.visitors import Request
from games.study.puzzles import progress
from games.study.puzzles.collection import Difficulty, Kind, Puzzle, shipped_puzzles
from games.study.puzzles.course import SERIES, Series, is_solved, next_puzzle
from games.study.puzzles.tasks import task_of
from games.study.retries import uncorrected

from .exercise import Setting, Signpost, kept_trial, sent, show
from .http import shows_a_form
from .retry import address_as_puzzle

_TITLES = {Kind.BONUS: "Find bonussen", Kind.ENDGAME: "Slutspil", Kind.BEST: "Bedste træk"}
_ABOUT = {
    Kind.BONUS: "Få øje på sekskanten eller broen, uden at noget lyser op.",
    Kind.ENDGAME: "Puljen er tom, og du kender Idas brikker. Regn den ud.",
    Kind.BEST: "Se længere end til næste træk. Her er svaret computerens skøn.",
}
_DIFFICULTIES = {Difficulty.EASY: "Let", Difficulty.MEDIUM: "Middel", Difficulty.HARD: "Svær"}


class _Shelf(NamedTuple):
    label: str
    address: str
    solved: int
    size: int


def _address(puzzle: Puzzle, series: Series | None = None) -> str:
    query = {"serie": str(series)} if series else None
    return reverse("games:puzzle", args=[puzzle.id], query=query)


def _shelf(series: Series, results: progress.Results) -> _Shelf:
    puzzles = series.puzzles()
    solved = sum(is_solved(each, results) for each in puzzles)
    first = next_puzzle(results, series) if solved < len(puzzles) else None
    address = _address(first or puzzles[0], series)
    return _Shelf(_DIFFICULTIES[series.difficulty], address, solved, len(puzzles))


@require_safe
@never_cache
def overview(request: Request) -> HttpResponse:
    player = request.player
    results = progress.results_of(player)
    following, mistakes = next_puzzle(results), uncorrected(player) if player else []
    context = {
        "start": following and _address(following),
        "size": len(shipped_puzzles()),
        "solved": sum(is_solved(each, results) for each in shipped_puzzles().values()),
        "first_tries": list(results.values()).count(progress.Progress.FIRST_TRY),
        "mistakes": len(mistakes),
        "first_mistake": mistakes and address_as_puzzle(*mistakes[0]),
        "kinds": [
            (_TITLES[kind], _ABOUT[kind], [_shelf(Series(kind, d), results) for d in Difficulty])
            for kind in Kind
        ],
    }
    return render(request, "study/puzzles.html", context)


@shows_a_form
@never_cache
def puzzle(request: Request, puzzle_id: int) -> HttpResponse:
    current = shipped_puzzles().get(puzzle_id)
    if current is None:
        raise Http404
    task = task_of(current)
    trial, counts = kept_trial(request, task)
    player = request.player
    if player and counts:
        progress.record(player, current.id, progress.progress_in(trial))

    series = SERIES.get(sent(request, "serie"))
    onward = back = Signpost("Alle opgaver", reverse("games:puzzles"))
    if trial.laid and (following := next_puzzle(progress.results_of(player), series, current)):
        onward = Signpost("Næste opgave", _address(following, series))
    subtitle = f"Opgave {current.id} · {_DIFFICULTIES[current.difficulty]}"
    setting = Setting(_TITLES[current.kind], subtitle, onward, back, series=str(series or ""))
    return show(request, task, trial, setting)
