"""Looking back at a game: a round's review, and the match as a record."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games import limits, players
from games.export import record_of
from games.models import Game
from games.reviews import Review

from .responses import go_to, is_htmx
from .stepper import Stepper

CHOICES_A_REQUEST = 3  # few enough for the progress bar to move


def _own_game(request: HttpRequest, game_id: int) -> Game:
    game = players.find_game(request, game_id)
    if game is None:
        raise Http404
    return game


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    game = _own_game(request, game_id)
    current = Review(get_object_or_404(game.rounds, number=number))
    context = {"game": game, "review": current}

    if request.method == "POST":
        if not current.is_ready:
            count = CHOICES_A_REQUEST if is_htmx(request) else len(current.decisions)
            limits.SEARCHES.charge(request, count)
            current.advance(count)
        if current.is_ready:
            return go_to(request, request.path)
        return render(request, "review/page.html#progress", context)

    if current.is_ready:
        opening_step = str(current.lessons[0].move_index) if current.lessons else ""
        asked = request.GET.get("traek", opening_step)
        context["stepper"] = Stepper(current.finished, asked, current.lessons, seat=game.seat)
    return render(request, "review/page.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, game_id: int) -> HttpResponse:
    record = record_of(_own_game(request, game_id))
    if record is None:
        raise Http404
    attachment = f'attachment; filename="trekantdomino-{game_id}.json"'
    return JsonResponse(record, headers={"Content-Disposition": attachment})
