"""Min side lets a person change their name, portrait and settings."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.models import Player
from games.models.people import SWITCHES
from games.pad.screen import listed_pads
from games.people import devices
from games.people.middleware import Request, ensure_player
from games.shortcuts import go_to, next_address, require_GET_or_POST
from games.tables import seats, store
from games.tables.actions import Switch, parse_action
from games.tables.listing import listed_tables
from games.tables.solo import ladder_of
from games.words.notices import Notice, Refused

from .forms import ProfileForm
from .views import account_context


@require_GET_or_POST
@never_cache
def mine(request: Request) -> HttpResponse:
    player, device = request.player, request.device
    form, request.refusal_url = ProfileForm(request), request.path
    if form.is_valid():
        player = ensure_player(request)
        seats.rename(player, form.cleaned_data["name"])
        store.update(player, portrait=form.cleaned_data["portrait"] or player.portrait)
        return go_to(request, next_address(request) or request.path, done="Det er gemt.")
    tables = listed_tables(player, request.people, ended_too=False)
    other_devices = devices.other_residences(player, device).count() if player and device else 0
    context = {
        "form": form,
        "next": next_address(request),
        "awaiting": sum(each.awaits_you for each in tables),
        "pads": listed_pads(player, most=3),
        "ladder": ladder_of(player),
        "on": {each: getattr(player or Player(), each) for each in SWITCHES},
        "other_devices": other_devices,
        **account_context(request),
    }
    return render(request, "accounts/mine.html", context)


@require_POST
@never_cache
def flip_switch(request: Request) -> HttpResponse:
    request.refusal_url = reverse("accounts:mine")
    action = parse_action(request.POST.get("action", ""))
    if not isinstance(action, Switch):
        raise Refused(Notice.MALFORMED)
    store.update(ensure_player(request), **action.changes)
    return go_to(request, reverse("accounts:mine", fragment="indstillinger"))
