"""Looking back at a game: the match's review and each round's, and the match as a record."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_list_or_404, get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Game, Seat, SeatRound
from games.people.receipts import without_receipt
from games.people.visitors import Request
from games.study.lessons import lessons_of, summary
from games.study.matches import match_review
from games.study.reviews import Review, queue_the_latest
from games.study.stepper import Stepper
from games.tables.export import record_of
from games.tables.occasions import occasion_of
from games.tables.sitting import Sitting, find_sitting, viewer_at

from .http import go_to, shows_a_form

CHOICES_A_REQUEST = 3  # few enough for the progress bar to move
CHOICES_A_PLAIN_REQUEST = 100  # nearly any match, yet only some seconds


def own_sitting(request: Request, game_id: int) -> Sitting:
    sitting = find_sitting(request.player, game_id, request.people)
    if sitting is None:
        raise Http404
    return sitting


def _own_seat(sitting: Sitting, index: int | None) -> Seat:
    """`index` picks one of several on a shared device."""
    if index is None:
        return sitting.own[0]
    own = next((each for each in sitting.held if index == each.index), None)
    if own is None:
        raise Http404
    return own


def own_round(sitting: Sitting, number: int, seat: int | None) -> SeatRound:
    rounds = _own_seat(sitting, seat).rounds.select_related("round")
    stored = get_object_or_404(rounds, round__number=number)
    stored.round.game = sitting.game
    return stored


@without_receipt()  # each POST grades a few more choices
@shows_a_form
@never_cache
def review(request: Request, game_id: int, number: int, seat: int | None = None) -> HttpResponse:
    sitting = own_sitting(request, game_id)
    current = Review(own_round(sitting, number, seat))
    if request.method == "POST":
        return _grade(request, [current], wants_new=current.is_ready)

    own = current.stored.seat
    context = {**_progress([current]), **_bearings(sitting, own, number)}
    if current.is_ready:
        lessons = lessons_of(current, viewer_at(own, number))
        asked = request.GET.get("traek", "")
        context["summary"] = summary(current, lessons)
        context["stepper"] = Stepper(current.finished, asked, viewer_at(own, number), lessons)
    return render(request, "study/round.html", context)


@without_receipt()
@shows_a_form
@never_cache
def match(request: Request, game_id: int, seat: int | None = None) -> HttpResponse:
    sitting = own_sitting(request, game_id)
    own = _own_seat(sitting, seat)
    rounds = get_list_or_404(own.rounds.select_related("round").order_by("round__number"))
    for each in rounds:
        each.round.game = sitting.game
    reviews = [Review(each) for each in rounds]
    if request.method == "POST":
        return _grade(request, reviews)

    context = {**_progress(reviews), **_bearings(sitting, own, None)}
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


def _bearings(sitting: Sitting, own: Seat, number: int | None) -> dict[str, object]:
    """The page's heading, and the ways to other rounds, to other seats, and back."""
    game = sitting.game
    found: dict[str, object] = {"game_id": game.pk, "seat": own.index}
    if occasion := occasion_of(sitting.seat):
        return found | {"heading": "Gennemgang", "home": occasion.home, "back": occasion.back}

    def address(shown: int | None, seat: Seat) -> str:
        if shown is None:
            return reverse("games:match_review", args=[game.pk, seat.index])
        return reverse("games:review", args=[game.pk, shown, seat.index])

    numbers = own.rounds.order_by("round__number").values_list("round__number", flat=True)
    if len(numbers) > 1:
        found["parts"] = [(each, address(each, own), each == number) for each in [None, *numbers]]
    if sitting.is_shared:
        found["seats"] = [(each.name, address(number, each), each is own) for each in sitting.held]
    given_up = game.status == Game.Status.ABANDONED
    return found | {
        "heading": f"Gennemgang af runde {number}" if number else "Gennemgang af kampen",
        "home": reverse("pages:front") if given_up else game.get_absolute_url(),
        "back": "Tilbage til spillet",
    }


@require_safe
@never_cache
def download(request: Request, game_id: int) -> HttpResponse:
    record = record_of(own_sitting(request, game_id).game)
    if record is None:
        raise Http404
    attachment = content_disposition_header(True, f"trekantdomino-{game_id}.json")
    return JsonResponse(record, headers={"Content-Disposition": attachment})
