"""A table that waits for its guests."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.screen.company import invitation_link, personal_link, places
from games.screen.setup import in_force
from games.tables.sitting import Sitting
from games.words.notices import Notice

from .http import origin_of


def lobby_page(request: HttpRequest, sitting: Sitting, notice: Notice | None) -> HttpResponse:
    game, origin = sitting.game, origin_of(request)
    context = {
        "game_id": game.pk,
        "revision": game.revision,
        "places": places(game),
        "in_force": in_force(game.variant),
        "is_host": sitting.is_host,
        "host": game.people[0].name,
        "invitation": invitation_link(origin, game.token),
        "personal": personal_link(origin, sitting.seat),
        "notice": notice and notice.value,
    }
    return render(request, "games/lobby.html", context)
