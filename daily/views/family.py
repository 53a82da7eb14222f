"""A player's say over what others see: their name, their companions and their links."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from daily import challenges, companions
from daily.companions import NO_NAME
from games.models import Player
from games.people.visitors import Request
from games.views.http import go_to, shows_a_form, whole_number
from games.words.names import BadName
from games.words.notices import Refused

UNKNOWN = "Vi kan ikke genkende dig i denne browser, så intet er ændret."


@shows_a_form
@never_cache
def family(request: Request) -> HttpResponse:
    player = request.player
    typed = request.POST.get("name", challenges.name_of(player))
    entry = {"field": "name", "value": typed, "is_optional": True}
    try:
        if player and request.method == "POST":
            return go_to(request, reverse("daily:family"), done=_change(request, player))
    except BadName as fault:
        entry["error"] = str(fault)
    except Refused:
        player = None
    rows = companions.companions_of(player) if player else []
    context = {
        "has_played": player is not None,
        "notice": UNKNOWN if player is None and request.method == "POST" else None,
        "entry": entry,
        "companions": [
            (row.pk, challenges.name_of(row.other) or NO_NAME, row.since) for row in rows
        ],
    }
    return render(request, "daily/family.html", context)


def _change(request: Request, player: Player) -> str:
    if "remove" in request.POST:
        companions.remove(player, whole_number(request.POST, "remove"))
        return "I kan ikke længere se hinandens resultater."
    if "withdraw" in request.POST:
        challenges.withdraw(player)
        return "De links, du har sendt, virker ikke længere."
    challenges.sign(player, request.POST.get("name", ""))
    return "Navnet er gemt."
