"""A table that waits for its guests."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.bots import LEVELS
from games.models import Game, Seat
from games.tables.sitting import Sitting
from games.words.notices import Notice

from .links import invitation_link, origin_of, personal_link
from .screen.variant import in_force


class Occupancy(NamedTuple):
    name: str
    role: str
    is_vacant: bool


def occupancy(seat: Seat) -> Occupancy:
    if seat.is_vacant:
        return Occupancy("Ledig plads", "", is_vacant=True)
    if seat.level:
        level = LEVELS[seat.level].label
        return Occupancy(
            seat.name or "Computer", f"computer, {level}" if seat.name else level, False
        )
    is_host = seat.game.mode == Game.Mode.LINK and seat is seat.game.people[0]
    return Occupancy(seat.name, "vært" * is_host, is_vacant=False)


def places(game: Game) -> list[Occupancy]:
    return [occupancy(seat) for seat in game.seating]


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
