from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.people.middleware import Request

from . import history
from .figures import figures, study_figures


@require_safe
@never_cache
def overview(request: Request) -> HttpResponse:
    player = request.player
    context = (figures(player) or {}) | study_figures(player) if player else None
    return render(request, "stats/overview.html", context)


@require_safe
@never_cache
def all_games(request: Request) -> HttpResponse:
    player = request.player
    if player is None:
        return render(request, "stats/games.html")
    paginator = Paginator(history.begun_games(player), history.PAGE_SIZE)
    page = paginator.get_page(request.GET.get("side"))
    context = {
        "games": history.listed_games(page, player),
        "page": page.number,
        "pages": paginator.num_pages,
    }
    return render(request, "stats/games.html", context)
