from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from daily.views import teaser
from games.players import find_player
from games.views.setup import front_context


@require_safe
@never_cache
def front(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    context = {**front_context(request, player), "daily": teaser(player)}
    return render(request, "pages/front.html", context)
