from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.tables.players import find_player

from .figures import figures


@require_safe
@never_cache
def overview(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    return render(request, "stats/overview.html", figures(player) if player else None)
