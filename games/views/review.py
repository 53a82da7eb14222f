"""Looking back at a game: a round's review, and the match as a record."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Game, SeatRound
from games.people.receipts import without_receipt
from games.people.visitors import Request
from games.study.lessons import lessons_of, summary
from games.study.reviews import Review
from games.study.stepper import Stepper
from games.tables.export import record_of
from games.tables.occasions import occasion_of
from games.tables.sitting import Sitting, find_sitting, viewer_at

from .http import go_to, shows_a_form

CHOICES_A_REQUEST = 3  # few enough for the progress bar to move


def own_sitting(request: Request, game_id: int) -> Sitting:
    sitting = find_sitting(request.player, game_id)
    if sitting is None:
        raise Http404
    return sitting


def own_round(sitting: Sitting, number: int, seat: int | None) -> SeatRound:
    """`seat` picks one of several on a shared device."""
    own = next((each for each in sitting.held if seat in (None, each.index)), None)
    if own is None:
        raise Http404
    stored = get_object_or_404(own.rounds.select_related("round"), round__number=number)
    stored.round.game = sitting.game
    return stored


@without_receipt()  # each POST grades a few more choices
@shows_a_form
@never_cache
def review(request: Request, game_id: int, number: int, seat: int | None = None) -> HttpResponse:
    sitting = own_sitting(request, game_id)
    current = Review(own_round(sitting, number, seat))
    if request.method == "POST":
        return _grade(request, current)

    own = current.stored.seat
    context = {**_progress(current), **_bearings(sitting, number)}
    context |= {"game_id": game_id, "number": number}
    if sitting.is_shared:
        context["reviewed"] = [
            (each.name, reverse("games:review", args=[game_id, number, each.index]), each is own)
            for each in sitting.held
        ]
    if current.is_ready or current.is_from_release_1:
        lessons = lessons_of(current, viewer_at(own))
        context["summary"] = in_sum = summary(current, lessons)
        asked = request.GET.get("traek", str(in_sum.faults[0].move_index) if in_sum.faults else "")
        context["stepper"] = Stepper(current.finished, asked, viewer_at(own), lessons)
    return render(request, "review/page.html", context)


def _grade(request: Request, current: Review) -> HttpResponse:
    if not current.is_ready:
        current.advance(
            CHOICES_A_REQUEST if request.htmx else len(current.decisions), request.searches
        )
    if current.is_ready:
        return go_to(request, request.path)
    return render(request, "review/page.html#progress", _progress(current))


def _progress(current: Review) -> dict[str, object]:
    return {"judged": current.stored.graded, "choices": len(current.decisions)}


def _bearings(sitting: Sitting, number: int) -> dict[str, object]:
    """The page's heading, and the way back."""
    if occasion := occasion_of(sitting.seat):
        return {"heading": "Gennemgang", "home": occasion.home, "back": occasion.back}
    given_up = sitting.game.status == Game.Status.ABANDONED
    return {
        "heading": f"Gennemgang af runde {number}",
        "home": reverse("pages:front") if given_up else sitting.game.get_absolute_url(),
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
