"""The links that lead to a seat. Opening one changes nothing, since chat previews fetch them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from games.models import DamagedGame
from games.models.loading import load_game
from games.screen.company import places
from games.screen.setup import in_force
from games.tables import joining, players
from games.tables.refusals import Refused
from games.tables.searching import pays_for_searches
from games.words.names import BadName
from games.words.notices import Notice

from .http import go_to, shows_a_form


@shows_a_form
@never_cache
@pays_for_searches
def take_a_seat(request: HttpRequest, token: str) -> HttpResponse:
    invitation, player = joining.find_invitation(token), players.find_player(request)
    if invitation is None:
        return _closed(request, Notice.SEAT_TAKEN, status=404)
    game = invitation.game
    if invitation.seats(player):
        return go_to(request, game.get_absolute_url())

    typed, error = request.POST.get("name", ""), ""
    try:
        variant = game.variant
        if request.method == "POST":
            return _sit_down(request, invitation, typed)
        seat = invitation.seat()
        typed = seat.name if seat.player_id else player.name if player else ""
    except BadName as fault:
        error = str(fault)
    except Refused as refusal:
        return _closed(request, refusal.notice)
    except DamagedGame:
        return _closed(request, Notice.DAMAGED_TABLE)
    context = {
        "host": game.people[0].name,
        "has_begun": game.has_begun,
        "places": places(game),
        "in_force": in_force(variant),
        "allows_tips": game.allows_tips,
        "entry": {"field": "name", "value": typed, "error": error},
    }
    return render(request, "games/invitation.html", context)


def _sit_down(request: HttpRequest, invitation: joining.Invitation, typed: str) -> HttpResponse:
    # The form may have been sent twice, so this very guest can have the seat or the name already.
    player = players.find_resending_guest(request)
    if not player or not invitation.seats(player):
        invitation.clean_name(typed)  # before a guest is made for nothing
        player = players.find_or_create_player(request)
        joining.accept(invitation, player, typed)
    response = go_to(request, invitation.game.get_absolute_url())
    players.remember(request, response, player)
    return response


@shows_a_form
@never_cache
def carry_a_seat(request: HttpRequest, game_id: int, key: str) -> HttpResponse:
    game = load_game(game_id)
    seat = game and joining.seat_with_key(game, key)
    if not game or not seat:
        return _closed(request, Notice.OLD_LINK, status=404)
    if seat.player == players.find_player(request):
        return go_to(request, game.get_absolute_url())
    if request.method != "POST":
        return render(request, "games/personal.html", {"name": seat.name})
    try:
        player = players.find_or_create_player(request)
        joining.carry(game_id, key, player)
    except Refused as refusal:
        return _closed(request, refusal.notice)
    response = go_to(request, game.get_absolute_url())
    players.remember(request, response, player)
    return response


def _closed(request: HttpRequest, why: Notice, status: int = 200) -> HttpResponse:
    return render(request, "games/closed.html", {"why": why.value}, status=status)
