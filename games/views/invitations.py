"""The ways to a seat. Opening one changes nothing, since chat previews fetch them."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.models import DamagedGame
from games.people.visitors import Request, ensure_player
from games.screen.company import places
from games.screen.setup import in_force
from games.tables import invitations, reservations
from games.words.names import BadName
from games.words.notices import Notice, Refused

from .http import go_home, go_to, shows_a_form, typed_name


@shows_a_form
@never_cache
def take_a_seat(request: Request, token: str) -> HttpResponse:
    invitation = invitations.find_invitation(token, request.player)
    if invitation is None:
        return _closed(request, Notice.SEAT_TAKEN, status=404)
    return _offer(request, invitation)


@shows_a_form
@never_cache
def take_a_kept_seat(request: Request, game_id: int) -> HttpResponse:
    invitation = invitations.find_reserved(game_id, request.player)
    if not (invitation and request.player):
        return go_home(request, Notice.NO_RESERVATION)
    if "decline" not in request.POST or invitation.seats(request.player):
        return _offer(request, invitation, can_decline=not invitation.game.has_begun)
    try:
        reservations.decline(request.player, game_id)
    except Refused as refusal:
        return go_home(request, refusal.notice)
    return go_to(request, reverse("pages:front"), done=Notice.DECLINED)


def _offer(
    request: Request, invitation: invitations.Invitation, *, can_decline: bool = False
) -> HttpResponse:
    game = invitation.game
    if invitation.seats(request.player):
        return go_to(request, game.get_absolute_url())

    typed, error = typed_name(request), ""
    try:
        variant = game.variant
        if request.method == "POST":
            return _sit_down(request, invitation, typed)
        invitation.seat()
        if typed:
            invitation.clean_name(typed)  # someone at the table may have it
    except BadName as fault:
        error = str(fault)
    except Refused as refusal:
        return _closed(request, refusal.notice)
    except DamagedGame:
        return _closed(request, Notice.DAMAGED_TABLE)
    context = {
        "host": game.people[0].label,
        "has_begun": game.has_begun,
        "was_replaced": bool((left := invitation.departure()) and left.was_replaced),
        "places": places(game, request.player),
        "can_decline": can_decline,
        "in_force": in_force(variant),
        "allows_tips": game.allows_tips,
        "entry": {"field": "name", "value": typed, "error": error},
    }
    return render(request, "tables/invitation.html", context)


def _sit_down(request: Request, invitation: invitations.Invitation, typed: str) -> HttpResponse:
    invitation.clean_name(typed)  # before a guest is made for nothing
    player = ensure_player(request, [seat.portrait for seat in invitation.game.people])
    invitations.accept(invitation, player, typed, request.searches)
    return go_to(request, invitation.game.get_absolute_url())


def _closed(request: Request, why: Notice, status: int = 200) -> HttpResponse:
    return render(request, "tables/closed.html", {"why": why}, status=status)
