"""These views show reviews, and the exercises that are puzzles or a player's own mistakes."""

from typing import NamedTuple

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_list_or_404, get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import Game, Seat, SeatRound
from games.people import limits
from games.people.middleware import Request, ensure_player
from games.people.receipts import without_receipt
from games.shortcuts import go_to, require_GET_or_POST
from games.study.puzzles import (
    SERIES,
    Difficulty,
    Kind,
    Puzzle,
    Series,
    is_solved,
    next_puzzle,
    shipped_puzzles,
    task_of,
)
from games.tables.export import record_of
from games.tables.modes import labels_of
from games.tables.point_of_view import PointOfView, find_pov, viewer_at
from games.variants import HouseRules, in_force
from games.words import coaching

from . import exercises, puzzles, retries
from .exercises import SHOW_SOLUTION, Answer, Task, exercise_of, judge_answer
from .lessons import lessons_of, match_review, summary
from .retries import Retry, address_as_puzzle, retry_of, uncorrected
from .reviews import WEAKNESSES, Review, queue_the_latest
from .stepper import Stepper

CHOICES_A_REQUEST = 3  # few enough for the progress bar to move
CHOICES_A_PLAIN_REQUEST = 100  # nearly any match, yet only some seconds
_TITLES = {Kind.BONUS: "Find bonussen", Kind.ENDGAME: "Slutspil", Kind.BEST: "Bedste træk"}
_ABOUT = {
    Kind.BONUS: "Få øje på sekskanten eller broen, uden at noget lyser op.",
    Kind.ENDGAME: "Puljen er tom, og du kender Idas brikker. Regn den ud.",
    Kind.BEST: "Se længere end til næste træk. Her er svaret computerens skøn.",
}
_DIFFICULTIES = {Difficulty.EASY: "Let", Difficulty.MEDIUM: "Middel", Difficulty.HARD: "Svær"}


def _own_game(request: Request, game_id: int) -> PointOfView:
    pov = find_pov(request.player, game_id, request.people)
    if pov is None:
        raise Http404
    return pov


def _own_seat(pov: PointOfView, index: int | None) -> Seat:
    """`index` picks one of several on a shared device."""
    if index is None:
        return pov.own[0]
    own = next((each for each in pov.held if index == each.index), None)
    if own is None:
        raise Http404
    return own


def _own_round(pov: PointOfView, number: int, seat: int | None) -> SeatRound:
    rounds = _own_seat(pov, seat).rounds.select_related("round")
    stored = get_object_or_404(rounds, round__number=number)
    stored.round.game = pov.game
    return stored


@without_receipt()  # each POST grades a few more choices
@require_GET_or_POST
@never_cache
def review_round(
    request: Request, game_id: int, number: int, seat: int | None = None
) -> HttpResponse:
    pov = _own_game(request, game_id)
    current = Review(_own_round(pov, number, seat))
    if request.method == "POST":
        return _grade(request, [current], wants_new=current.is_ready)

    own = current.stored.seat
    context = {**_progress([current]), **_navigation(pov, own, number)}
    if current.is_ready:
        lessons = lessons_of(current, viewer_at(own, number))
        asked = request.GET.get("traek", "")
        context["summary"] = summary(current, lessons)
        context["stepper"] = Stepper(current.finished, asked, viewer_at(own, number), lessons)
    return render(request, "study/round.html", context)


@without_receipt()
@require_GET_or_POST
@never_cache
def review_match(request: Request, game_id: int, seat: int | None = None) -> HttpResponse:
    pov = _own_game(request, game_id)
    own = _own_seat(pov, seat)
    rounds = get_list_or_404(own.rounds.select_related("round").order_by("round__number"))
    for each in rounds:
        each.round.game = pov.game
    reviews = [Review(each) for each in rounds]
    if request.method == "POST":
        return _grade(request, reviews)

    context = {**_progress(reviews), **_navigation(pov, own, None)}
    if all(each.is_ready for each in reviews):
        context["summary"] = match_review(reviews, viewer_at(own))
    return render(request, "study/match.html", context)


def _grade(request: Request, reviews: list[Review], *, wants_new: bool = False) -> HttpResponse:
    allowed = CHOICES_A_REQUEST if request.htmx else CHOICES_A_PLAIN_REQUEST
    for each in reviews:
        if allowed and (not each.is_ready or (wants_new and each.is_dated)):
            allowed -= each.advance(allowed, request.searches)
    if not request.htmx or all(each.is_ready for each in reviews):
        assert request.player
        queue_the_latest(request.player)
        return go_to(request, request.path)
    return render(request, "study/review.html#progress", _progress(reviews))


def _progress(reviews: list[Review]) -> dict[str, object]:
    return {
        "judged": sum(each.stored.graded for each in reviews),
        "choices": sum(len(each.decisions) for each in reviews),
        "is_dated": any(each.is_dated for each in reviews),
    }


def _navigation(pov: PointOfView, own: Seat, number: int | None) -> dict[str, object]:
    """The page's heading, and the ways to other rounds, to other seats, and back."""
    game = pov.game
    found: dict[str, object] = {"game_id": game.pk, "seat": own.index}
    if occasion := labels_of(pov.seat):
        return found | {"heading": "Gennemgang", "home": occasion.home, "back": occasion.back}

    def address(shown: int | None, seat: Seat) -> str:
        if shown is None:
            return reverse("games:match_review", args=[game.pk, seat.index])
        return reverse("games:review", args=[game.pk, shown, seat.index])

    numbers = own.rounds.order_by("round__number").values_list("round__number", flat=True)
    if len(numbers) > 1:
        found["parts"] = [(each, address(each, own), each == number) for each in [None, *numbers]]
    if pov.is_shared:
        found["seats"] = [(each.name, address(number, each), each is own) for each in pov.held]
    given_up = game.status == Game.Status.ABANDONED
    return found | {
        "heading": f"Gennemgang af runde {number}" if number else "Gennemgang af kampen",
        "home": reverse("pages:front") if given_up else game.get_absolute_url(),
        "back": "Tilbage til spillet",
    }


@require_safe
@never_cache
def download(request: Request, game_id: int) -> HttpResponse:
    record = record_of(_own_game(request, game_id).game)
    if record is None:
        raise Http404
    attachment = content_disposition_header(True, f"trekantdomino-{game_id}.json")
    return JsonResponse(record, headers={"Content-Disposition": attachment})


class Link(NamedTuple):
    label: str
    address: str


class ExercisePage(NamedTuple):
    """What surrounds the task."""

    title: str
    subtitle: str
    onward: Link  # once it is solved
    back: Link
    keeps_tries: bool = True
    series: str = ""
    in_force: HouseRules | None = None
    play_on: str = ""  # the address that makes a practice game of the move


def sent_field(request: Request, field: str) -> str:
    return (request.POST if request.method == "POST" else request.GET).get(field, "")


def _record_answer(request: Request, task: Task) -> tuple[Answer, bool]:
    """The request's try, and whether it counts. One that is posted makes the visitor a player."""
    trial = exercises.judge_answer(task, sent_field(request, "action"))
    player = request.player
    if trial.is_found and player and exercises.was_shown_today(player, request.path):
        return trial._replace(verdict=f"{trial.verdict} {coaching.SHOWN_TODAY}"), False
    if request.method != "POST" or not (trial.laid or trial.is_wrong):
        return trial, False
    player = ensure_player(request)
    if trial.is_given_up:
        exercises.note_shown(player, request.path)
    return trial, True


def show_exercise(
    request: Request, task: Task, trial: Answer, setting: ExercisePage
) -> HttpResponse:
    if request.method == "POST" and not request.htmx:
        query = {"action": sent_field(request, "action")} if trial.laid or trial.is_wrong else {}
        query |= {"serie": setting.series} if setting.series else {}
        return go_to(request, request.path, query=query)
    context = {
        "exercise": exercise_of(task, trial, sent_field(request, "choice"), request.player),
        "setting": setting,
        "show_solution": SHOW_SOLUTION,
        "is_swap": bool(request.htmx),
    }
    return render(request, "study/exercise.html" + "#swap" * bool(request.htmx), context)


def _in_series(address: str, kind: str) -> str:
    return address + f"?serie={kind}" * bool(kind)


def _own_retry(request: Request, game_id: int, number: int, seat: int, move: int) -> Retry:
    task = retry_of(_own_round(_own_game(request, game_id), number, seat), move)
    if task is None:
        raise Http404
    return task


def _rules(task: Retry) -> HouseRules | None:
    return in_force(task.stored.seat.game.variant)


def _review(task: Retry) -> str:
    stored = task.stored
    where = [stored.seat.game_id, stored.round.number, stored.seat.index]
    return f"{reverse('games:review', args=where)}?traek={task.grade.move_index}"


def _play_on(where: dict[str, int]) -> str:
    return reverse("games:play_on", kwargs=where)


@require_POST
@never_cache
def play_on(request: Request, **where: int) -> HttpResponse:
    task = _own_retry(request, **where)
    trial = judge_answer(task, sent_field(request, "action"))
    if not (request.player and (move := trial.laid or trial.wrong)):
        return go_to(request, reverse("games:retry", kwargs=where))
    limits.NEW_GAMES.charge(request)
    game = retries.play_on(request.player, task, move, request.searches)
    return go_to(request, game.get_absolute_url())


@require_safe
@never_cache
def retry(request: Request, **where: int) -> HttpResponse:
    """It keeps nothing: the review has the answer on show."""
    task = _own_retry(request, **where)
    back = Link("Til gennemgangen", _review(task))
    setting = ExercisePage(
        "Prøv igen herfra",
        "Resultatet står fast",
        back,
        back,
        keeps_tries=False,
        in_force=_rules(task),
        play_on=_play_on(where),
    )
    return show_exercise(request, task, judge_answer(task, sent_field(request, "action")), setting)


@require_GET_or_POST
@never_cache
def mistake(request: Request, **where: int) -> HttpResponse:
    task = _own_retry(request, **where)
    player, kind = request.player, sent_field(request, "serie")
    kind = kind if kind in WEAKNESSES else ""
    assert player
    trial, counts = _record_answer(request, task)
    if counts and trial.is_found:
        task.mark_corrected()

    onward = back = Link("Alle opgaver", reverse("games:puzzles"))
    if trial.laid:
        waiting = [address_as_puzzle(*each) for each in uncorrected(player, kind)]
        if request.path in waiting:  # it was only shown: go on down the list, not round in a ring
            waiting = waiting[waiting.index(request.path) + 1 :]
        onward = Link("Næste opgave", _in_series(waiting[0], kind)) if waiting else back
    setting = ExercisePage(
        "Fra dit eget spil", "", onward, back, True, kind, _rules(task), _play_on(where)
    )
    return show_exercise(request, task, trial, setting)


class SeriesProgress(NamedTuple):
    label: str
    address: str
    solved: int
    size: int


def _address(puzzle: Puzzle, series: Series | None = None) -> str:
    query = {"serie": str(series)} if series else None
    return reverse("games:puzzle", args=[puzzle.id], query=query)


def _series_progress(series: Series, results: puzzles.Results) -> SeriesProgress:
    puzzles = series.puzzles()
    solved = sum(is_solved(each, results) for each in puzzles)
    first = next_puzzle(results, series) if solved < len(puzzles) else None
    address = _address(first or puzzles[0], series)
    return SeriesProgress(_DIFFICULTIES[series.difficulty], address, solved, len(puzzles))


@require_safe
@never_cache
def puzzle_list(request: Request) -> HttpResponse:
    player = request.player
    results = puzzles.results_of(player)
    following, mistakes = next_puzzle(results), uncorrected(player) if player else []
    context = {
        "start": following and _address(following),
        "size": len(shipped_puzzles()),
        "solved": sum(is_solved(each, results) for each in shipped_puzzles().values()),
        "first_tries": list(results.values()).count(puzzles.Progress.FIRST_TRY),
        "mistakes": len(mistakes),
        "first_mistake": mistakes and address_as_puzzle(*mistakes[0]),
        "kinds": [
            (
                _TITLES[kind],
                _ABOUT[kind],
                [_series_progress(Series(kind, d), results) for d in Difficulty],
            )
            for kind in Kind
        ],
    }
    return render(request, "study/puzzles.html", context)


@require_GET_or_POST
@never_cache
def puzzle(request: Request, puzzle_id: int) -> HttpResponse:
    current = shipped_puzzles().get(puzzle_id)
    if current is None:
        raise Http404
    task = task_of(current)
    trial, counts = _record_answer(request, task)
    player = request.player
    if player and counts:
        puzzles.record(player, current.id, puzzles.progress_in(trial))

    series = SERIES.get(sent_field(request, "serie"))
    onward = back = Link("Alle opgaver", reverse("games:puzzles"))
    if trial.laid and (following := next_puzzle(puzzles.results_of(player), series, current)):
        onward = Link("Næste opgave", _address(following, series))
    subtitle = f"Opgave {current.id} · {_DIFFICULTIES[current.difficulty]}"
    setting = ExercisePage(_TITLES[current.kind], subtitle, onward, back, series=str(series or ""))
    return show_exercise(request, task, trial, setting)
