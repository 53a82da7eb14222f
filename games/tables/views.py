"""These views set a table with other people, seat its guests, and list a player's tables."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.forms import NameForm, posted
from games.models.queries import load_game
from games.pad.screen import listed_pads
from games.people import limits
from games.people.middleware import Request, ensure_player
from games.people.players import faces_of, visible_places
from games.shortcuts import go_home, go_to, require_GET_or_POST
from games.words.notices import Notice, Refused

from . import invitations
from .forms import TableForm
from .listing import listed_tables
from .lobby import seat_labels, terms_at

_TOGETHER_DESCRIPTION = (
    "To til seks kan spille trekantdomino sammen: Send et link, eller del én skærm. "
    "Gratis og uden konto, med det samme eller over flere dage."
)
_INVITATION_DESCRIPTION = (
    "Skriv dit navn, og sæt dig ved bordet. "
    "Det er gratis, og du skal hverken oprette en konto eller hente noget."
)


@require_GET_or_POST
@never_cache
def set_up(request: Request) -> HttpResponse:
    """Ask who to play with, and set the table. A family's page sends its form here too."""
    kin = [each.holder for each in visible_places(request.player).order_by("family", "seniority")]
    form = TableForm(posted(request), request, faces_of([*request.people, *kin]), kin)
    if form.is_valid():
        limits.NEW_GAMES.charge(request)
        with form.catching_refusals():
            game = invitations.invite(ensure_player(request), form.plan, request.searches)
            return go_to(request, game.get_absolute_url())
    context = {"form": form, "description": _TOGETHER_DESCRIPTION}
    return render(request, "tables/together.html", context)


@require_safe
@never_cache
def own_tables(request: Request) -> HttpResponse:
    tables = listed_tables(request.player, request.people)
    kept = invitations.kept_seats(request.player) if request.player else []
    context = {"reservations": kept, "tables": tables, "pads": listed_pads(request.player)}
    return render(request, "tables/list.html", context)


@require_GET_or_POST
@never_cache
def take_a_seat(request: Request, token: str) -> HttpResponse:
    invitation = invitations.find_invitation(token, request.player)
    if invitation is None:
        return _closed_page(request, Notice.SEAT_TAKEN, status=404)
    return _offer_seat(request, invitation)


@require_GET_or_POST
@never_cache
def take_a_kept_seat(request: Request, game_id: int) -> HttpResponse:
    if request.player is None:  # A chat app would preview the front page, if it were led there.
        return _closed_page(request, Notice.UNKNOWN_GAME, status=404)
    invitation = invitations.find_reserved(game_id, request.player)
    if not invitation:
        return go_home(request, Notice.NO_RESERVATION)
    if "decline" not in request.POST or invitation.is_seated(request.player):
        return _offer_seat(request, invitation, can_decline=not invitation.game.has_begun)
    invitations.decline(request.player, game_id)
    return go_to(request, reverse("pages:front"), done=Notice.DECLINED)


def _offer_seat(
    request: Request, invitation: invitations.Invitation, *, can_decline: bool = False
) -> HttpResponse:
    """Show the table to someone who may sit down at it, or on a POST seat them."""
    game, player = invitation.game, request.player
    if invitation.is_seated(player):
        return go_to(request, game.get_absolute_url())
    # A person's own name is checked as soon as they look, since someone at the table may have it.
    own_name = {"name": player.name} if player and player.name else None
    form = NameForm(posted(request) or own_name, auto_id="guest-%s")
    try:
        invitation.offered_seat()
        if form.is_valid():
            with form.catching_refusals("name"):
                invitation.clean_name(form.cleaned_data["name"])
        if form.is_valid() and request.method == "POST":
            player = ensure_player(request, [seat.portrait for seat in game.people])
            invitations.accept(invitation, player, form.cleaned_data["name"], request.searches)
            return go_to(request, game.get_absolute_url())
    except Refused as refusal:
        latest = load_game(game.pk)
        if latest and latest.version != game.version:  # Another guest came at the same moment.
            return _offer_seat(request, invitation._replace(game=latest), can_decline=can_decline)
        return _closed_page(request, str(refusal))
    departure = invitation.departure()
    context = {
        "description": _INVITATION_DESCRIPTION,
        "form": form,
        "host": game.people[0].label,
        "has_begun": game.has_begun,
        "was_replaced": bool(departure and departure.was_replaced),
        "seats": seat_labels(game, player),
        "can_decline": can_decline,
        "terms": terms_at(game),
    }
    return render(request, "tables/invitation.html", context)


def _closed_page(request: Request, why: str, status: int = 200) -> HttpResponse:
    return render(request, "tables/closed.html", {"why": why}, status=status)
