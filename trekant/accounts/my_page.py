"""Min side lets a person change their name, portrait and settings."""

from contextlib import suppress

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.display.portraits import PORTRAITS
from games.models import Player
from games.models.people import SWITCHES
from games.pad.screen import listed_pads
from games.people import devices, players
from games.people.middleware import Request, ensure_player
from games.shortcuts import go_to, next_address, require_GET_or_POST
from games.tables import seats, store
from games.tables.actions import Switch, parse_action
from games.tables.listing import listed_tables
from games.tables.solo import ladder_of
from games.words.names import BadName
from games.words.notices import Notice, Refused
from trekant.accounts.views import _account


@require_GET_or_POST
@never_cache
def mine(request: Request) -> HttpResponse:
    player, device = request.player, request.device
    entry = {"field": "name", "value": request.POST.get("name", player.name if player else "")}
    portrait = request.POST.get("portrait", player.portrait if player else "")
    if request.method == "POST":
        try:
            _save(request, entry["value"], portrait)
            return go_to(request, next_address(request) or request.path, done="Det er gemt.")
        except BadName as fault:
            entry["error"] = str(fault)
        except Refused:
            return go_to(request, request.path, Notice.PERSON_GONE)
    context = {
        "entry": {**entry, "is_optional": not (player and player.name)},
        "next": next_address(request),
        "portraits": [(key, each.label, key == portrait) for key, each in PORTRAITS.items()],
        "awaiting": sum(
            each.awaits_you for each in listed_tables(player, request.people, ended_too=False)
        ),
        "pads": listed_pads(player, most=3),
        "ladder": ladder_of(player),
        "on": {each: getattr(player or Player(), each) for each in SWITCHES},
        "other_devices": devices.other_residences(player, device).count()
        if player and device
        else 0,
        **_account(request),
    }
    return render(request, "accounts/mine.html", context)


def _save(request: Request, typed: str, portrait: str) -> None:
    """One who has no name yet may pick a portrait without giving one."""
    name = request.player.name if request.player else ""
    if typed != name or not (name or portrait in PORTRAITS):
        name = players.free_name(request.player, typed)
    player = ensure_player(request)
    seats.rename(player, name)
    if portrait in PORTRAITS:
        store.update(player, portrait=portrait)


@require_POST
@never_cache
def flip_switch(request: Request) -> HttpResponse:
    with suppress(Refused):
        action = parse_action(request.POST.get("action", ""))
        if isinstance(action, Switch):
            store.update(ensure_player(request), **action.changes)
            return go_to(request, reverse("accounts:mine", fragment="indstillinger"))
    return go_to(request, reverse("accounts:mine"), Notice.MALFORMED)
