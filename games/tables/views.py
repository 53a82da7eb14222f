"""These views set a table with other people, seat its guests, and list a player's tables."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.forms import typed_name
from games.models import DamagedGame
from games.pad.screen import listed_pads
from games.people import limits
from games.people.middleware import Request, ensure_player
from games.people.players import faces_of
from games.shortcuts import go_home, go_to, require_GET_or_POST
from games.variants import in_force, last_chosen
from games.words.names import BadName
from games.words.notices import Notice, Refused

from . import invitations, setup
from .forms import TableForm, draft_of
from .listing import listed_tables
from .lobby import seat_labels


@require_GET_or_POST
@never_cache
def set_up(request: Request) -> HttpResponse:
    player = request.player
    housemates = [each for each in request.people if each != player]
    blank = draft_of({}, {}, last_chosen(player))
    drafts = {"by_link": blank, "here": blank}
    if request.method == "POST":
        form = TableForm(request.POST, typed_name(request), housemates)
        try:
            if form.is_valid():
                return _set_table(request, form.plan)
        except Refused as refusal:
            form.add_error(None, refusal.notice.value)
        errors = {field: str(texts[0]) for field, texts in form.errors.items()}
        other = [text for field, text in errors.items() if not field.startswith("name")]
        which = "here" if form.cleaned_data["here"] else "by_link"
        drafts[which] = draft_of(request.POST, errors, form.variant, " ".join(dict.fromkeys(other)))
    named, ticked = faces_of(request.people), request.POST.getlist("with")
    faces = [(named[each.pk], str(each.pk) in ticked) for each in housemates]
    return render(request, "tables/together.html", {**drafts, "housemates": faces})


def _set_table(request: Request, plan: setup.TablePlan) -> HttpResponse:
    limits.NEW_GAMES.charge(request)
    player = ensure_player(request)
    return go_to(request, setup.set_table(player, plan, request.searches).get_absolute_url())


@require_safe
@never_cache
def own_tables(request: Request) -> HttpResponse:
    tables = listed_tables(request.player, request.people)
    context = {"tables": tables, "most": setup.MOST_TABLES, "pads": listed_pads(request.player)}
    return render(request, "tables/list.html", context)


@require_GET_or_POST
@never_cache
def take_a_seat(request: Request, token: str) -> HttpResponse:
    invitation = invitations.find_invitation(token, request.player)
    if invitation is None:
        return _closed(request, Notice.SEAT_TAKEN, status=404)
    return _offer(request, invitation)


@require_GET_or_POST
@never_cache
def take_a_kept_seat(request: Request, game_id: int) -> HttpResponse:
    invitation = invitations.find_reserved(game_id, request.player)
    if not (invitation and request.player):
        return go_home(request, Notice.NO_RESERVATION)
    if "decline" not in request.POST or invitation.seats(request.player):
        return _offer(request, invitation, can_decline=not invitation.game.has_begun)
    try:
        invitations.decline(request.player, game_id)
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
        "places": seat_labels(game, request.player),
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
