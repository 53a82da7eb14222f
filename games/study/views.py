"""These views show reviews, and the exercises that are puzzles or a player's own mistakes."""

from typing import Any, NamedTuple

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
from games.tables.export import record_of
from games.tables.modes import labels_of
from games.tables.point_of_view import PointOfView, find_pov, viewer_at
from games.variants import HouseRules, in_force
from games.words import coaching

from . import exercises, pictures, puzzles, retries
from .exercises import SHOW_SOLUTION, Answer, Task, exercise_context, judge_answer
from .lessons import lessons_of
from .puzzles import Difficulty, Kind, Puzzle, Series, is_solved, next_puzzle, shipped_puzzles
from .retries import Retry, address_as_puzzle, retry_of, uncorrected
from .reviews import WEAKNESSES, Review, queue_the_latest
from .stepper import Stepper
from .summaries import match_summary, round_summary

_CHOICES_A_REQUEST = 3  # few enough for the progress bar to move
_CHOICES_A_PLAIN_REQUEST = 100  # without scripts: nearly any match, in a few seconds
_DESCRIPTION = (
    "Hundredvis af små opgaver i trekantdomino, fra lette til svære: "
    "Find sekskanten eller broen, regn slutspillet ud, og vælg det bedste træk."
)
_TITLES = {Kind.BONUS: "Find bonussen", Kind.ENDGAME: "Slutspil", Kind.BEST: "Bedste træk"}
_ABOUT = {
    Kind.BONUS: "Hvor er broen eller sekskanten?",
    Kind.ENDGAME: "Du kan se Idas brikker.",
    Kind.BEST: "Tænk et par træk frem.",
}
_DIFFICULTIES = {Difficulty.EASY: "Let", Difficulty.MEDIUM: "Mellem", Difficulty.HARD: "Svær"}


def _own_pov(request: Request, game_id: int) -> PointOfView:
    pov = find_pov(request.player, game_id, request.people)
    if pov is None:
        raise Http404
    return pov


def _own_seat(pov: PointOfView, index: int | None) -> Seat:
    """Return the player's seat, or on a shared device the held seat that has this index."""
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
    pov = _own_pov(request, game_id)
    current = Review(_own_round(pov, number, seat))
    if request.method == "POST":
        return _grade(request, [current], regrade=current.is_ready)

    own = current.stored.seat
    context = {**_progress([current]), **_navigation(pov, own, number)}
    if current.is_ready:
        viewer, step = viewer_at(own, number), request.GET.get("traek", "")
        lessons = lessons_of(current, viewer)
        context["summary"] = round_summary(current, lessons, viewer)
        context["stepper"] = Stepper(current.finished, step, viewer, lessons)
    return render(request, "study/round.html", context)


@without_receipt()
@require_GET_or_POST
@never_cache
def review_match(request: Request, game_id: int, seat: int | None = None) -> HttpResponse:
    pov = _own_pov(request, game_id)
    own = _own_seat(pov, seat)
    rounds = get_list_or_404(own.rounds.select_related("round").order_by("round__number"))
    for each in rounds:
        each.round.game = pov.game
    reviews = [Review(each) for each in rounds]
    if request.method == "POST":
        return _grade(request, reviews)

    context = {**_progress(reviews), **_navigation(pov, own, None)}
    if all(each.is_ready for each in reviews):
        context["summary"] = match_summary(reviews)
    return render(request, "study/match.html", context)


def _grade(request: Request, reviews: list[Review], *, regrade: bool = False) -> HttpResponse:
    """Grade some more choices, and then show the progress or go to the review."""
    allowed = _CHOICES_A_REQUEST if request.htmx else _CHOICES_A_PLAIN_REQUEST
    for each in reviews:
        if allowed and (not each.is_ready or (regrade and each.is_outdated)):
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
        "is_outdated": any(each.is_outdated for each in reviews),
    }


def _navigation(pov: PointOfView, own: Seat, number: int | None) -> dict[str, object]:
    """Return the page's heading, and its links to other rounds, to other seats and back."""
    game = pov.game
    context: dict[str, object] = {"game_id": game.pk, "seat": own.index}
    if labels := labels_of(pov.seat):
        return context | {"heading": "Gennemgang", "home": labels.home, "back": labels.back}

    def address(shown: int | None, seat: Seat) -> str:
        if shown is None:
            return reverse("games:match_review", args=[game.pk, seat.index])
        return reverse("games:review", args=[game.pk, shown, seat.index])

    numbers = own.rounds.order_by("round__number").values_list("round__number", flat=True)
    if len(numbers) > 1:
        context["parts"] = [(each, address(each, own), each == number) for each in [None, *numbers]]
    if pov.is_shared:
        context["seats"] = [(each.name, address(number, each), each is own) for each in pov.held]
    is_given_up = game.status == Game.Status.ABANDONED
    return context | {
        "heading": f"Gennemgang af runde {number}" if number else "Gennemgang af kampen",
        "home": reverse("pages:front") if is_given_up else game.get_absolute_url(),
        "back": "Tilbage til spillet",
    }


@require_safe
@never_cache
def download(request: Request, game_id: int) -> HttpResponse:
    record = record_of(_own_pov(request, game_id).game)
    if record is None:
        raise Http404
    attachment = content_disposition_header(True, f"trekantdomino-{game_id}.json")
    return JsonResponse(record, headers={"Content-Disposition": attachment})


class Link(NamedTuple):
    label: str
    address: str


class ExercisePage(NamedTuple):
    """An exercise's page has these headings, links and options around its task."""

    title: str
    subtitle: str
    following: Link  # offered once the task is solved
    back: Link
    keeps_tries: bool = True  # attempts are posted, so that they can be stored
    series: str = ""  # passed on as the field "serie"
    in_force: HouseRules | None = None
    play_on: str = ""  # the address that makes a practice game of the move


def sent_field(request: Request, field: str) -> str:
    return (request.POST if request.method == "POST" else request.GET).get(field, "")


def _record_answer(request: Request, task: Task) -> tuple[Answer, bool]:
    """Judge the request's attempt and tell whether it counts. Posting one makes a player."""
    answer = judge_answer(task, sent_field(request, "action"))
    player = request.player
    if answer.is_found and player and exercises.was_shown_today(player, request.path):
        return answer._replace(feedback=f"{answer.feedback} {coaching.SHOWN_TODAY}"), False
    if request.method != "POST" or not (answer.laid or answer.is_wrong):
        return answer, False
    player = ensure_player(request)
    if answer.is_shown:
        exercises.note_shown(player, request.path)
    return answer, True


def show_exercise(request: Request, task: Task, answer: Answer, page: ExercisePage) -> HttpResponse:
    """Render the task with its answer, or redirect a post that was made without scripts."""
    if request.method == "POST" and not request.htmx:
        query = {"action": sent_field(request, "action")} if answer.laid or answer.is_wrong else {}
        query |= {"serie": page.series} if page.series else {}
        return go_to(request, request.path, query=query)
    context = {
        **exercise_context(task, answer, sent_field(request, "choice"), request.player),
        "page": page,
        "show_solution": SHOW_SOLUTION,
        "is_swap": bool(request.htmx),
    }
    template = "study/exercise.html#swap" if request.htmx else "study/exercise.html"
    return render(request, template, context)


def _own_retry(request: Request, game_id: int, number: int, seat: int, move: int) -> Retry:
    task = retry_of(_own_round(_own_pov(request, game_id), number, seat), move)
    if task is None:
        raise Http404
    return task


def _retry_options(task: Retry, where: dict[str, int]) -> dict[str, Any]:
    rules = in_force(task.stored.seat.game.variant)
    return {"in_force": rules, "play_on": reverse("games:play_on", kwargs=where)}


@require_POST
@never_cache
def play_on(request: Request, **where: int) -> HttpResponse:
    """Start a practice game from the move that was tried in a retry."""
    task = _own_retry(request, **where)
    answer = judge_answer(task, sent_field(request, "action"))
    if not (request.player and (move := answer.laid or answer.wrong)):
        return go_to(request, reverse("games:retry", kwargs=where))
    limits.NEW_GAMES.charge(request)
    game = retries.play_on(request.player, task, move, request.searches)
    return go_to(request, game.get_absolute_url())


@require_safe
@never_cache
def retry(request: Request, **where: int) -> HttpResponse:
    """Let the player try a fault again. Nothing is stored, since the review shows the answer."""
    task = _own_retry(request, **where)
    review = reverse("games:review", args=[where["game_id"], where["number"], where["seat"]])
    back = Link("Til gennemgangen", f"{review}?traek={where['move']}")
    title, subtitle = "Prøv igen herfra", "Øvelse"
    options = _retry_options(task, where)
    page = ExercisePage(title, subtitle, back, back, keeps_tries=False, **options)
    return show_exercise(request, task, judge_answer(task, sent_field(request, "action")), page)


@require_GET_or_POST
@never_cache
def mistake(request: Request, **where: int) -> HttpResponse:
    """Show one of the player's own mistakes as a puzzle, and record it when it is solved."""
    task = _own_retry(request, **where)
    player, kind = request.player, sent_field(request, "serie")
    kind = kind if kind in WEAKNESSES else ""
    assert player
    answer, counts = _record_answer(request, task)
    if counts and answer.is_found:
        task.mark_corrected()

    following = back = Link("Alle opgaver", reverse("games:puzzles"))
    if answer.laid:
        waiting = [address_as_puzzle(*each) for each in uncorrected(player, kind)]
        if request.path in waiting:  # it was only shown, so go on past it to avoid a loop
            waiting = waiting[waiting.index(request.path) + 1 :]
        if waiting:
            following = Link("Næste opgave", f"{waiting[0]}?serie={kind}" if kind else waiting[0])
    page = ExercisePage(
        "Fra dit eget spil", "", following, back, series=kind, **_retry_options(task, where)
    )
    return show_exercise(request, task, answer, page)


def _puzzle_address(puzzle: Puzzle, series: Series | None = None) -> str:
    query = {"serie": str(series)} if series else None
    return reverse("games:puzzle", args=[puzzle.id], query=query)


def _series_link(series: Series, results: puzzles.Results) -> dict[str, object]:
    """Return a series' button, which leads to its next unsolved puzzle, or else to its first."""
    members = series.puzzles()
    solved = sum(is_solved(each, results) for each in members)
    unsolved = next_puzzle(results, series) if solved < len(members) else None
    label = _DIFFICULTIES[series.difficulty]
    address = _puzzle_address(unsolved or members[0], series)
    return {"label": label, "address": address, "solved": solved}


@require_safe
@never_cache
def puzzle_list(request: Request) -> HttpResponse:
    player = request.player
    results = puzzles.results_of(player)
    first, mistakes = next_puzzle(results), uncorrected(player) if player else []
    context = {
        "description": _DESCRIPTION,
        "start": _puzzle_address(first) if first else "",
        "size": len(shipped_puzzles()),
        "solved": sum(is_solved(each, results) for each in shipped_puzzles().values()),
        "picture": pictures.open_hexagon(),
        "mistakes": len(mistakes),
        "first_mistake": address_as_puzzle(*mistakes[0]) if mistakes else "",
        "kinds": [
            {
                "title": _TITLES[kind],
                "about": _ABOUT[kind],
                "icon": pictures.KIND_ICONS[kind],
                "series": [_series_link(Series(kind, each), results) for each in Difficulty],
            }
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
    task = puzzles.task_of(current)
    answer, counts = _record_answer(request, task)
    player = request.player
    if player and counts:
        puzzles.save_progress(player, current.id, puzzles.progress_in(answer))

    series = puzzles.SERIES.get(sent_field(request, "serie"))
    following = back = Link("Alle opgaver", reverse("games:puzzles"))
    if answer.laid and (unsolved := next_puzzle(puzzles.results_of(player), series, current)):
        following = Link("Næste opgave", _puzzle_address(unsolved, series))
    subtitle = f"Opgave {current.id} · {_DIFFICULTIES[current.difficulty]}"
    page = ExercisePage(_TITLES[current.kind], subtitle, following, back, series=str(series or ""))
    return show_exercise(request, task, answer, page)
