"""A player's say over what others see: their companions and their links."""

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from daily import challenges, companions
from daily.companions import NO_NAME
from games.models import Player
from games.people.visitors import Request
from games.views.http import go_to, shows_a_form, whole_number

UNKNOWN = "Vi kan ikke genkende dig i denne browser, så intet er ændret."


@shows_a_form
@never_cache
def family(request: Request) -> HttpResponse:
    player = request.player
    if player and request.method == "POST":
        return go_to(request, reverse("daily:family"), done=_change(request, player))
    rows = companions.companions_of(player) if player else []
    context = {
        "has_played": player is not None,
        "notice": UNKNOWN if player is None and request.method == "POST" else None,
        "companions": [(row.pk, row.other.name or NO_NAME, row.since) for row in rows],
    }
    return render(request, "daily/family.html", context)


def _change(request: Request, player: Player) -> str:
    if "remove" in request.POST:
        companions.remove(player, whole_number(request.POST, "remove"))
        return "I kan ikke længere se hinandens resultater."
    challenges.withdraw(player)
    return "De links, du har sendt, virker ikke længere."
